"""Every raw call into llama.cpp.

The low-level API is used throughout: `Llama.embed` returns wrong token states for all but the first
sequence of a batch, and `Llama` cannot decode sequences in parallel.
"""

import ctypes
import os
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Read as the library loads. By default its threads spin for milliseconds at every step, so that one busy process on the
# same cores can make a call thirty times slower. A short spin costs nothing on an idle machine.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

import llama_cpp
import numpy as np
import psutil
from numpy.typing import NDArray

from ..schemas.errors import ModelError

Floats = NDArray[np.float32]

_LOG_ERROR = 4
_errors: deque[str] = deque(maxlen=8)


@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _keep_errors(level: int, text: bytes, _: object) -> None:
    if level == _LOG_ERROR:
        _errors.append(text.decode(errors="replace").split(": ", 1)[-1].strip())


llama_cpp.llama_log_set(_keep_errors, ctypes.c_void_p(0))
llama_cpp.llama_backend_init()


def _failure(what: str) -> ModelError:
    """llama.cpp returns only a status. The first error that it logged is the cause."""
    cause = f": {_errors[0]}" if _errors else ""
    _errors.clear()
    return ModelError(what + cause)


def default_threads() -> int:
    """llama.cpp slows down with more threads than the physical cores that this process may use."""
    process = psutil.Process()
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(process.cpu_affinity())) if hasattr(process, "cpu_affinity") else cores


def device() -> str:
    return "GPU" if llama_cpp.llama_supports_gpu_offload() else "CPU"


def quantize(source: Path, target: Path, kind: str) -> None:
    params = llama_cpp.llama_model_quantize_default_params()
    params.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
    if llama_cpp.llama_model_quantize(bytes(source), bytes(target), ctypes.byref(params)):
        raise _failure(f"could not write the quantized model {target}")


class Model:
    """A GGUF file's weights, vocabulary and metadata. Every layer goes to the GPU where the build has one."""

    def __init__(self, path: Path, threads: int | None = None) -> None:
        path.open("rb").close()  # a missing or unreadable file is better told by the system
        params = llama_cpp.llama_model_default_params()
        params.n_gpu_layers = -1
        handle = llama_cpp.llama_model_load_from_file(bytes(path), params)
        if not handle:
            raise _failure(f"{path} is not a GGUF model that llama.cpp can load")
        vocabulary = llama_cpp.llama_model_get_vocab(handle)
        assert vocabulary
        self.path, self.threads = path, threads or default_threads()
        self.handle, self._vocabulary = handle, vocabulary
        self.vocabulary_size = llama_cpp.llama_vocab_n_tokens(vocabulary)
        self.width = llama_cpp.llama_model_n_embd(handle)
        self.longest_sequence = llama_cpp.llama_model_n_ctx_train(handle)
        self.first_token = llama_cpp.llama_vocab_bos(vocabulary)
        self.last_token = llama_cpp.llama_vocab_eos(vocabulary)
        # A recurrent state cannot forget its last few tokens.
        self.can_rewind = not (llama_cpp.llama_model_is_recurrent(handle) or llama_cpp.llama_model_is_hybrid(handle))

    def close(self) -> None:
        llama_cpp.llama_model_free(self.handle)

    def metadata(self, key: str) -> str | None:
        size = llama_cpp.llama_model_meta_val_str(self.handle, key.encode(), ctypes.create_string_buffer(1), 1)
        if size < 0:
            return None
        buffer = ctypes.create_string_buffer(size + 1)
        llama_cpp.llama_model_meta_val_str(self.handle, key.encode(), buffer, size + 1)
        return buffer.value.decode()

    def tokenize(self, text: bytes, *, as_prompt: bool = False) -> list[int]:
        """A prompt gets the model's start token, if it uses one, and may spell out special tokens."""
        room = 3 * len(text) + 8  # SentencePiece writes a space as three bytes
        tokens = (llama_cpp.llama_token * room)()
        count = llama_cpp.llama_tokenize(self._vocabulary, text, len(text), tokens, room, as_prompt, as_prompt)
        return list(tokens[:count])

    def spell(self, token: int, *, special: bool = False) -> bytes:
        """A token's bytes. A control token has none unless `special` is set."""
        buffer = ctypes.create_string_buffer(1024)
        size = llama_cpp.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, special)
        return buffer.raw[: max(size, 0)]

    def ends_answer(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._vocabulary, token))


@dataclass(frozen=True)
class Run:
    """Consecutive tokens of one sequence. The last `outputs` of them return a row each."""

    sequence: int
    position: int
    tokens: Sequence[int]
    outputs: int


class _Context:
    def __init__(self, model: Model, batch: int, **settings: int) -> None:
        params = llama_cpp.llama_context_default_params()
        for name, value in {"n_threads": model.threads, "n_threads_batch": model.threads, **settings}.items():
            setattr(params, name, value)
        params.n_batch = batch
        handle = llama_cpp.llama_init_from_model(model.handle, params)
        if not handle:
            raise _failure(f"could not start {model.path}")
        self._model, self._handle, self._batch = model, handle, llama_cpp.llama_batch_init(batch, 0, 1)

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)
        llama_cpp.llama_free(self._handle)

    def _fill(self, runs: Sequence[Run]) -> None:
        batch, at = self._batch, 0
        tokens, positions, counts, sequences, wanted = (
            batch.token,
            batch.pos,
            batch.n_seq_id,
            batch.seq_id,
            batch.logits,
        )
        for run in runs:
            for index, token in enumerate(run.tokens):
                tokens[at], positions[at], counts[at], sequences[at][0] = token, run.position + index, 1, run.sequence
                wanted[at] = index >= len(run.tokens) - run.outputs
                at += 1
        batch.n_tokens = at


class Encoder(_Context):
    def __init__(self, model: Model) -> None:
        size = model.longest_sequence
        pooling = llama_cpp.LLAMA_POOLING_TYPE_NONE
        super().__init__(model, size, n_ctx=size, n_ubatch=size, embeddings=True, pooling_type=pooling)

    def states(self, tokens: Sequence[int], threads: int) -> Floats:
        """A row for each token, valid until the next call."""
        llama_cpp.llama_set_n_threads(self._handle, threads, threads)
        self._fill([Run(0, 0, tokens, len(tokens))])
        if llama_cpp.llama_encode(self._handle, self._batch):
            raise _failure(f"{self._model.path} failed on {len(tokens)} tokens")
        return np.ctypeslib.as_array(llama_cpp.llama_get_embeddings(self._handle), (len(tokens), self._model.width))


class Decoder(_Context):
    """Room for `sequences` parallel sequences of `length` tokens each."""

    def __init__(self, model: Model, sequences: int, length: int, outputs: int) -> None:
        size = sequences * length
        # On a CPU, flash attention is the slower way to check a few tokens a sequence.
        flash = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED if device() == "CPU" else llama_cpp.LLAMA_FLASH_ATTN_TYPE_AUTO
        super().__init__(model, size, n_ctx=size, n_seq_max=sequences, n_outputs_max=outputs, flash_attn_type=flash)
        memory = llama_cpp.llama_get_memory(self._handle)
        if not memory:
            self.close()
            raise ModelError(f"{model.path} is an encoder, and the jaet engine needs a model that writes text")
        self._memory = memory

    def logits(self, runs: Sequence[Run]) -> Floats:
        """The rows that the runs ask for, in order, valid until the next call."""
        self._fill(runs)
        if llama_cpp.llama_decode(self._handle, self._batch):
            raise _failure(f"{self._model.path} failed to decode")
        shape = (sum(run.outputs for run in runs), self._model.vocabulary_size)
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits(self._handle), shape)

    def forget(self, sequence: int, position: int) -> None:
        """Drops a sequence's tokens from `position` on."""
        llama_cpp.llama_memory_seq_rm(self._memory, sequence, position, -1)
