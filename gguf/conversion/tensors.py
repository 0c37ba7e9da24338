"""A model's tensors, each read only when it is wanted."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, which safetensors then uses)
import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from ..llama import Floats
from ..shipped import ADAPTER, ADAPTER_SETTINGS


class Tensor(NamedTuple):
    shape: tuple[int, ...]
    load: Callable[[], Floats]

    def changed(self, change: Callable[[Floats], Floats], shape: tuple[int, ...] = ()) -> Tensor:
        return Tensor(shape or self.shape, lambda: change(self.load()))


Tensors = dict[str, Tensor]


def read_tensors(base: Path, prefix: str) -> Tensors:
    """From one file or several, in 32 bits, and named without the prefix."""
    tensors = {}
    for path in sorted(base.glob("model*.safetensors")):
        with safe_open(path, "numpy") as file:
            for name in file.offset_keys():
                shape = tuple(file.get_slice(name).get_shape())
                tensors[name.removeprefix(prefix)] = Tensor(shape, partial(_load, path, name))
    return tensors


def _load(path: Path, name: str) -> Floats:
    with safe_open(path, "numpy") as file:
        tensor: Floats = file.get_tensor(name).astype(np.float32, copy=False)
    return tensor


def merged(tensors: Tensors, folder: Path) -> Tensors:
    """Those that the adapter in `folder` changes."""
    adapter, settings = load_file(folder / ADAPTER), json.loads((folder / ADAPTER_SETTINGS).read_bytes())

    def adapt(name: str, weight: Floats) -> Floats:
        down, up = (adapter[name.replace(".lora_A", f".lora_{side}")].astype(np.float32) for side in "AB")
        total: Floats = weight + settings["lora_alpha"] / settings["r"] * up @ down
        return total

    layers = {name.removeprefix("base_model.model.").replace(".lora_A", ""): name for name in adapter if "_A" in name}
    return {layer: tensors[layer].changed(partial(adapt, name)) for layer, name in layers.items()}
