"""Quantizes an encoder with less error, from what is known of each layer's inputs.

A few of RoBERTa's features are large for every token. They crowd the others out of the eight bits that llama.cpp gives
an input, and the rounding of the weights that meet them adds much the same error to every output. Both can be
moved into the biases, at no cost in speed.
"""

from pathlib import Path

import numpy as np
from gguf import GGUFReader, dequantize
from safetensors.numpy import load_file

from .llama import Floats, quantize

_LEAST_SPREAD = 1e-3


def quantize_calibrated(exact: Path, target: Path, kind: str, moments: Path) -> None:
    """`moments` has the mean and the standard deviation of each layer's input, by the layer's name in the GGUF.

    `exact` is changed, and still computes the same states.
    """
    known = {layer: rows.astype(np.float32) for layer, rows in load_file(moments).items()}
    before = _tensors(exact)
    left = _centre(before, {layer: mean for layer, (mean, _) in known.items()})
    importance = {f"{layer}.weight": np.maximum(spread, _LEAST_SPREAD) ** 2 for layer, (_, spread) in known.items()}
    quantize(exact, target, kind, importance)
    file = GGUFReader(target, "r+")
    after = {tensor.name: tensor for tensor in file.tensors}
    for layer, mean in left.items():
        rounded, bias = after[f"{layer}.weight"], after[f"{layer}.bias"].data
        bias += _times(before[rounded.name] - dequantize(rounded.data, rounded.tensor_type), mean)
    file.data.flush()


def _tensors(path: Path) -> dict[str, Floats]:
    """Changes to them reach the file."""
    return {tensor.name: tensor.data for tensor in GGUFReader(path, "r+").tensors}


def _times(weight: Floats, mean: Floats) -> Floats:
    """Not `@`, whose order of summing changes with the machine's threads."""
    product: Floats = (weight * mean).sum(axis=1)
    return product


def _centre(tensors: dict[str, Floats], means: dict[str, Floats]) -> dict[str, Floats]:
    """Takes each mean off where it is made, and gives it back wherever it is used. Returns those that GELU makes."""
    left, norm = {}, "token_embd_norm"
    for block in (f"blk.{number}" for number in range(sum(layer.endswith(".ffn_up") for layer in means))):
        # What makes an input, the layers that read it, and the layer whose output it is added to.
        for maker, readers, joined in (
            (norm, ("attn_q", "attn_k", "attn_v"), "attn_output"),
            (f"{block}.attn_v", ("attn_output",), None),
            (f"{block}.attn_output_norm", ("ffn_up",), "ffn_down"),
        ):
            mean = means[f"{block}.{readers[0]}"]
            tensors[f"{maker}.bias"] -= mean
            for reader in readers:
                tensors[f"{block}.{reader}.bias"] += _times(tensors[f"{block}.{reader}.weight"], mean)
            if joined:
                tensors[f"{block}.{joined}.bias"] += mean
        left[f"{block}.ffn_down"], norm = means[f"{block}.ffn_down"], f"{block}.layer_output_norm"
    return left
