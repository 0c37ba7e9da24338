"""Takes the steady part of quantization's error back out of each layer.

A few of RoBERTa's features are large for every token, so the rounding of the weights that meet them adds much the same
error to every token's output. A layer's bias can cancel that at no cost in speed.
"""

from pathlib import Path

from gguf import GGUFReader, dequantize
from safetensors.numpy import load_file

# Beside an adapter: each layer's mean input, by the layer's name in the GGUF.
MEANS = "input_means.safetensors"


def correct_biases(exact: Path, quantized: Path, means: Path) -> None:
    """Changes `quantized` in place."""
    before = {tensor.name: tensor.data for tensor in GGUFReader(exact).tensors}
    file = GGUFReader(quantized, "r+")
    after = {tensor.name: tensor for tensor in file.tensors}
    for layer, mean in load_file(means).items():
        rounded, bias = after[f"{layer}.weight"], after[f"{layer}.bias"].data
        # Not `@`, whose order of summing changes with the machine's threads.
        bias[:] = bias + ((before[rounded.name] - dequantize(rounded.data, rounded.tensor_type)) * mean).sum(axis=1)
    file.data.flush()
