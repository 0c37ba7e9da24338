"""A decoder's output layer, a few rows at a time.

It is a fifth of a small model's work, and a constrained answer needs only the rows of the legal tokens.
"""

import ctypes
from collections.abc import Callable
from ctypes import c_char_p, c_int64, c_size_t, c_void_p
from functools import lru_cache
from typing import Self

import llama_cpp
import numpy as np

from .library import Floats, ggml
from .model import Model

# Those whose logits are known to be the last state times one matrix. Mistral's is llama.
_PLAIN = ("llama", "qwen2", "qwen3")
_KEPT_BYTES = 16 * 2**20

_name = ggml("ggml_get_name", c_char_p, c_void_p)
_rows = ggml("ggml_nrows", c_int64, c_void_p)
_copy = ggml("ggml_backend_tensor_get", None, c_void_p, c_void_p, c_size_t, c_size_t)


class _Opening(ctypes.Structure):
    _fields_ = (("no_alloc", ctypes.c_bool), ("ctx", c_void_p))


class _LazyLogits:
    def __init__(self, state: Floats, row: Callable[[int], Floats]) -> None:
        self._state, self._row = state, row

    def __getitem__(self, tokens: list[int]) -> Floats:
        return np.array([self._row(token).dot(self._state) for token in tokens])


# Either can be indexed by a list of tokens.
Logits = Floats | _LazyLogits


class OutputLayer:
    def __init__(self, model: Model, offset: int, size: int, kind: int) -> None:
        from gguf import GGMLQuantizationType, dequantize  # slow to import, and one-pass never needs it

        stored = np.asarray(np.memmap(model.path, np.uint8, "r", offset, size)).reshape(model.vocabulary_size, -1)
        self._width = model.width
        self._row = lru_cache(_KEPT_BYTES // 4 // model.width)(
            lambda token: dequantize(stored[token], GGMLQuantizationType(kind))
        )

    @classmethod
    def of(cls, model: Model) -> Self | None:
        """None where llama.cpp had better apply it. GGUFReader would take seconds to read past the vocabulary."""
        if model.gpu_layers or model.architecture not in _PLAIN or model.metadata("split.count"):
            return None
        file = ggml("gguf_init_from_file", c_void_p, c_char_p, _Opening)(bytes(model.path), _Opening(True))
        try:
            find = ggml("gguf_find_tensor", c_int64, c_void_p, c_char_p)
            if find(file, b"output.bias") >= 0:
                return None
            index = own if (own := find(file, b"output.weight")) >= 0 else find(file, b"token_embd.weight")
            offset, size, kind = (
                ggml(f"gguf_get_tensor_{fact}", result, c_void_p, c_int64)(file, index)
                for fact, result in (("offset", c_size_t), ("size", c_size_t), ("type", ctypes.c_int))
            )
            return cls(model, ggml("gguf_get_data_offset", c_size_t, c_void_p)(file) + offset, size, kind)
        finally:
            ggml("gguf_free", None, c_void_p)(file)

    def stop_before(self, states: list[Floats]) -> object:
        """A callback for llama.cpp, which adds the last layer's states to `states` and ends the graph there."""

        def observe(tensor: int, asking: bool, _: object) -> bool:
            if asking:
                return bool(_name(tensor) == b"result_norm")
            rows = np.empty((_rows(tensor), self._width), np.float32)
            _copy(tensor, rows.ctypes.data, 0, rows.nbytes)
            states.extend(rows)
            return False

        return llama_cpp.ggml_backend_sched_eval_callback(observe)

    def logits(self, state: Floats) -> Logits:
        return _LazyLogits(state, self._row)
