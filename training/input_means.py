"""Measures the mean input of each of the one-pass encoder's layers, which quantizing needs. Run it for new weights:

python -m hustings.training.input_means BASE_FOLDER TRAIN.jsonl

llama.cpp does not hand out a layer's input, so the encoder is run here in numpy.
"""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gguf import GGUFReader
from safetensors.numpy import save_file

from ..analysis.corpus import read_corpus
from ..gguf.convert import convert
from ..gguf.correction import MEANS
from ..gguf.llama import Floats, Model
from ..gguf.shipped import SHIPPED

_TURNS = 60
_HEAD_WIDTH = 64


def encode(weights: dict[str, Floats], tokens: list[int], sums: dict[str, Floats]) -> Floats:
    """The token states. Adds each layer's inputs to `sums`."""

    def linear(name: str, rows: Floats) -> Floats:
        sums[name] = sums.get(name, 0) + rows.sum(axis=0)
        return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name: str, rows: Floats) -> Floats:
        scaled: Floats = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)
        return scaled * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    placed = weights["token_embd.weight"][tokens] + weights["position_embd.weight"][: len(tokens)]
    states = norm("token_embd_norm", placed + weights["token_types.weight"].ravel())
    for number in range(sum(name.endswith("attn_q.weight") for name in weights)):
        block = f"blk.{number}"
        projected = (linear(f"{block}.attn_{part}", states) for part in "qkv")
        query, key, value = (rows.reshape(len(tokens), -1, _HEAD_WIDTH).swapaxes(0, 1) for rows in projected)
        scores = query @ key.swapaxes(1, 2) / _HEAD_WIDTH**0.5
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = (shares / shares.sum(axis=2, keepdims=True) @ value).swapaxes(0, 1).reshape(states.shape)
        states = norm(f"{block}.attn_output_norm", states + linear(f"{block}.attn_output", mixed))
        wide = linear(f"{block}.ffn_up", states)
        gelu = wide * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide))) / 2
        states = norm(f"{block}.layer_output_norm", states + linear(f"{block}.ffn_down", gelu))
    return states


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("base", type=Path, help="the base model's config, tokenizer and weights")
    parser.add_argument("corpus", type=Path)
    options, shipped = parser.parse_args(), SHIPPED["one-pass"]
    turns = read_corpus(options.corpus)
    sums: dict[str, Floats] = {}
    count = 0
    with TemporaryDirectory() as scratch:
        convert(shipped, options.base, path := Path(scratch, "exact.gguf"))
        weights: dict[str, Floats] = {tensor.name: np.asarray(tensor.data) for tensor in GGUFReader(path).tensors}
        with closing(Model(path)) as model:
            for turn in turns[:: max(len(turns) // _TURNS, 1)]:
                text = model.tokenize(f" {turn.text}".encode())[: model.longest_sequence - 2]
                count += len(encode(weights, [model.first_token, *text, model.last_token], sums))
    save_file({name: (total / count).astype(np.float16) for name, total in sums.items()}, shipped.weights / MEANS)


if __name__ == "__main__":
    main()
