"""Contexts: the buffers in which a model runs, for one caller at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import llama_cpp
import numpy as np

from ...schemas.errors import ModelError
from .library import Floats, failure
from .model import Model
from .output_layer import Logits, OutputLayer

_Q8_BLOCK = 32


@dataclass(frozen=True)
class Run:
    """Consecutive tokens of one sequence. The last `outputs` of them return a row each."""

    sequence: int
    position: int
    tokens: Sequence[int]
    outputs: int


class _Context:
    def __init__(self, model: Model, batch: int, **settings: object) -> None:
        params = llama_cpp.llama_context_default_params()
        for name, value in settings.items():
            setattr(params, name, value)
        params.n_batch = batch
        handle = llama_cpp.llama_init_from_model(model.handle, params)
        if not handle:
            raise failure(f"could not start {model.path}")
        self._model, self._handle, self._batch = model, handle, llama_cpp.llama_batch_init(batch, 0, 1)

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)
        llama_cpp.llama_free(self._handle)

    def _run(self, call: Callable[[Any, Any], int], runs: Sequence[Run], threads: int | None) -> None:
        threads = threads or self._model.threads
        llama_cpp.llama_set_n_threads(self._handle, threads, threads)
        self._fill(runs)
        if call(self._handle, self._batch):
            raise failure(f"{self._model.path} failed on {self._batch.n_tokens} tokens")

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
        self._run(llama_cpp.llama_encode, [Run(0, 0, tokens, len(tokens))], threads)
        return np.ctypeslib.as_array(llama_cpp.llama_get_embeddings(self._handle), (len(tokens), self._model.width))


class Decoder(_Context):
    """Room for `sequences` parallel sequences of `length` tokens each, and for `outputs` rows from one decode.

    Given an `output_layer`, llama.cpp stops before it, and only the logits that are asked for are worked out.
    """

    def __init__(
        self, model: Model, sequences: int, length: int, outputs: int, output_layer: OutputLayer | None = None
    ) -> None:
        size = sequences * length
        settings: dict[str, object] = {"n_ctx": size, "n_seq_max": sequences, "n_outputs_max": outputs}
        if not model.gpu_layers:
            # For a few tokens on a CPU, flash attention is the slower way, and keys in 16 bits miss the fast product.
            settings["flash_attn_type"] = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
            if model.key_width % _Q8_BLOCK == 0:
                settings["type_k"] = llama_cpp.GGML_TYPE_Q8_0
        self._states: list[Floats] = []
        self._output_layer = output_layer
        if output_layer:
            assert sequences == 1  # llama.cpp reorders the tokens of several
            self._callback = settings["cb_eval"] = output_layer.stop_before(self._states)
        super().__init__(model, size, **settings)
        memory = llama_cpp.llama_get_memory(self._handle)
        if not memory:
            self.close()
            raise ModelError(f"{model.path} is an encoder, and the jaet engine needs a model that writes text")
        self._memory = memory

    def logits(self, runs: Sequence[Run], threads: int | None = None) -> Sequence[Logits]:
        """The rows that the runs ask for, in order, valid until the next call."""
        self._states.clear()
        self._run(llama_cpp.llama_decode, runs, threads)
        if self._output_layer:
            return [self._output_layer.logits(state) for state in self._states]
        shape = (sum(run.outputs for run in runs), self._model.vocabulary_size)
        return list(np.ctypeslib.as_array(llama_cpp.llama_get_logits(self._handle), shape))

    def forget(self, sequence: int, position: int) -> None:
        """Drops a sequence's tokens from `position` on."""
        llama_cpp.llama_memory_seq_rm(self._memory, sequence, position, -1)
