"""Light models in a file: nested dataclasses of arrays in safetensors, with no text and no pickle."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file


def save(model: object, path: Path) -> None:
    """The large matrices lose nothing that matters at half precision."""
    arrays = {
        name: np.ascontiguousarray(array, np.float16 if array.dtype == np.float32 and array.ndim > 1 else None)
        for name, array in _flattened(model, "").items()
    }
    save_file(arrays, path)


def read[Model](kind: type[Model], path: Path) -> Model:
    arrays = {name: it.astype(np.float32) if it.dtype == np.float16 else it for name, it in load_file(path).items()}
    model: Model = _built(kind, arrays, "")
    return model


def _flattened(part: Any, name: str) -> dict[str, Any]:
    if not is_dataclass(part):
        return {name: part}
    inner = (_flattened(getattr(part, field.name), f"{name}/{field.name}") for field in fields(part))
    return {key: array for arrays in inner for key, array in arrays.items()}


def _built(kind: Any, arrays: dict[str, Any], name: str) -> Any:
    if name in arrays:
        return arrays[name]
    return kind(*(_built(field.type, arrays, f"{name}/{field.name}") for field in fields(kind)))
