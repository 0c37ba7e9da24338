"""The benchmark's peer: the jaet model on llama-cpp-python as it comes, greedy, one turn at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from llama_cpp import Llama

from ..schemas.spans import Annotation
from ..schemas.speech import Speech
from .jaet import Jaet, read_answers


class Stock:
    """It borrows only our pieces and prompts, so that both sides are given the same tokens."""

    name = "stock llama-cpp-python"

    def __init__(self, path: Path, ours: Jaet, threads: int) -> None:
        self._ours = ours
        self._llama = Llama(
            str(path), n_ctx=2048, n_threads=threads, n_threads_batch=threads, n_gpu_layers=-1, verbose=False
        )

    def close(self) -> None:
        self._llama.close()

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        for turn in turns:
            parts = self._ours.pieces(turn)
            yield read_answers(turn.text, parts, [self._complete(self._ours.prompt(part.source)) for part in parts])

    def _complete(self, prompt: list[int]) -> str:
        # Capped, so that an answer that falls into a loop does not flatter us.
        completion = self._llama.create_completion(prompt, max_tokens=2 * len(prompt) + 20, temperature=0)
        assert isinstance(completion, dict)
        return completion["choices"][0]["text"]
