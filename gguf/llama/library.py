"""llama.cpp as a whole: its errors, its devices and its quantizer."""

import ctypes
import re
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from ...schemas.errors import ModelError

Floats = NDArray[np.float32]

_LOG_ERROR = 4
_GPU_KINDS = (1, 2)  # of ggml_backend_dev_type: with its own memory, and integrated
_NO_ROOM = re.compile("out of memory|(failed|unable) to allocate")
_errors: deque[str] = deque(maxlen=8)
# ggml is found through libllama, which links to it. PyDLL keeps the interpreter's lock, so short calls are quicker.
_ggml = ctypes.PyDLL(llama_cpp.llama_cpp._lib._name)


class NoRoomError(ModelError):
    """A device has too little memory."""


@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _keep_errors(level: int, text: bytes, _: object) -> None:
    if level == _LOG_ERROR:
        _errors.append(text.decode(errors="replace").split(": ", 1)[-1].strip())


llama_cpp.llama_log_set(_keep_errors, ctypes.c_void_p(0))
llama_cpp.llama_backend_init()


def failure(what: str) -> ModelError:
    """llama.cpp returns only a status. The first error that it logged is the cause."""
    kind = NoRoomError if any(map(_NO_ROOM.search, _errors)) else ModelError
    cause = f": {_errors[0]}" if _errors else ""
    _errors.clear()
    return kind(what + cause)


def ggml(name: str, result: type | None, *arguments: type) -> Callable[..., Any]:
    """One of ggml's functions, which llama-cpp-python does not bind."""
    return ctypes.PYFUNCTYPE(result, *arguments)((name, _ggml))


def gpus() -> list[str]:
    """The names of those that this build can use."""
    device = ggml("ggml_backend_dev_get", ctypes.c_void_p, ctypes.c_size_t)
    kind = ggml("ggml_backend_dev_type", ctypes.c_int, ctypes.c_void_p)
    name = ggml("ggml_backend_dev_description", ctypes.c_char_p, ctypes.c_void_p)
    devices = map(device, range(ggml("ggml_backend_dev_count", ctypes.c_size_t)()))
    return [name(each).decode(errors="replace") for each in devices if kind(each) in _GPU_KINDS]


def built_for_cuda() -> bool:
    return bool(ggml("ggml_backend_reg_by_name", ctypes.c_void_p, ctypes.c_char_p)(b"CUDA"))


def fastest_four_bits() -> str:
    """Q4_K has the faster kernel with AVX2 alone, and Q4_0 with AVX-512 and on ARM."""
    avx2, avx512 = (ggml(f"ggml_cpu_has_{name}", ctypes.c_int)() for name in ("avx2", "avx512"))
    return "Q4_K" if avx2 and not avx512 else "Q4_0"


def quantize(source: Path, target: Path, kind: str, importance: Mapping[str, Floats] | None = None) -> None:
    """`kind` is one of llama.cpp's mixtures, or Q4_0 or Q4_K for every layer, as mixing is slow.

    `importance` has, for a weight's name, the mean square of each of its inputs.
    """
    params = llama_cpp.llama_model_quantize_default_params()
    if kind in ("Q4_0", "Q4_K"):
        kind, params.pure, params.token_embedding_type = kind.replace("_K", "_K_S"), True, llama_cpp.GGML_TYPE_Q8_0
    params.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
    if importance:
        entry, floats = llama_cpp.llama_model_imatrix_data, ctypes.POINTER(ctypes.c_float)
        entries = [entry(name.encode(), row.ctypes.data_as(floats), len(row)) for name, row in importance.items()]
        params.imatrix = (entry * (len(entries) + 1))(*entries)  # the empty one ends the list
    if llama_cpp.llama_model_quantize(bytes(source), bytes(target), ctypes.byref(params)):
        raise failure(f"could not write the quantized model {target}")
