"""The trained light models, and their file: numbers in safetensors, with no text and no pickle."""

from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from ...gguf.llama import Floats
from .heads import Estimates, Heads
from .matching import Centres
from .reading import Reading
from .tag_features import TagFacts
from .trees import Trees

SHIPPED_FILE = Path(__file__).parent / "weights" / "models.safetensors"


@dataclass(frozen=True)
class Bilingual:
    en: Heads
    fr: Heads

    def estimate(self, reading: Reading) -> Estimates:
        """Each paragraph goes to the heads for its language."""
        languages, parts = np.array(reading.languages), []
        for language in np.unique(languages):
            places = np.flatnonzero(languages == language)
            heads: Heads = getattr(self, language)
            parts.append(heads.estimate([reading.texts[at] for at in places.tolist()], reading.vectors[places]))
        order = np.argsort(np.argsort(languages, kind="stable"))
        return Estimates(*(np.concatenate([getattr(it, f.name) for it in parts])[order] for f in fields(Estimates)))


@dataclass(frozen=True)
class Models:
    heads: Bilingual
    facts: TagFacts
    tags: Trees
    links: Trees
    relations: Trees
    centres: Centres
    # A logistic model's weights for the match features, and then its bias.
    match: Floats


def save(models: Models, path: Path) -> None:
    """The large matrices lose nothing that matters at half precision."""
    arrays = {
        name: np.ascontiguousarray(array, np.float16 if array.dtype == np.float32 and array.ndim > 1 else None)
        for name, array in _flattened(models, "").items()
    }
    save_file(arrays, path)


@cache
def load(path: Path = SHIPPED_FILE) -> Models:
    arrays = {name: it.astype(np.float32) if it.dtype == np.float16 else it for name, it in load_file(path).items()}
    models: Models = _built(Models, arrays, "")
    return models


def _flattened(part: Any, name: str) -> dict[str, Any]:
    if not is_dataclass(part):
        return {name: part}
    inner = (_flattened(getattr(part, field.name), f"{name}/{field.name}") for field in fields(part))
    return {key: array for arrays in inner for key, array in arrays.items()}


def _built(kind: Any, arrays: dict[str, Any], name: str) -> Any:
    if name in arrays:
        return arrays[name]
    return kind(*(_built(field.type, arrays, f"{name}/{field.name}") for field in fields(kind)))
