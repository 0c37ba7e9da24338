"""Sentence embeddings: the mean of an encoder's token states."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import tee
from pathlib import Path

import numpy as np

from .files import model_file
from .lanes import Lanes
from .llama import Floats, Model
from .shipped import EMBEDDER


class Embedder:
    def __init__(self, model: Model) -> None:
        self.name, self.width = model.path.stem, model.width
        self._model, self._lanes = model, Lanes(model)

    def close(self) -> None:
        self._lanes.close()

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text. The caller adds e5's "query: " or "passage: "."""
        windowed, ahead = tee(map(self.windows, texts))
        states = self._lanes.states(window for windows in ahead for window in windows)
        rows = np.zeros((len(texts), self.width), np.float32)
        for row, windows in zip(rows, windowed, strict=True):
            for _ in windows:
                row += next(states).sum(axis=0)
            row /= np.sqrt(np.square(row).sum())
        return rows

    def windows(self, text: str) -> list[list[int]]:
        """A text too long for the model is cut into equal parts, so that its end counts as much as its start."""
        model = self._model
        # llama.cpp drops the accent of a composed letter, but takes a combining accent for an unknown word.
        tokens = model.tokenize(unicodedata.normalize("NFC", text).encode(errors="replace"))
        parts = np.array_split(np.array(tokens, int), -(-len(tokens) // (model.longest_sequence - 2)) or 1)
        return [[model.first_token, *part.tolist(), model.last_token] for part in parts]


@contextmanager
def open_embedder(
    cache: Path, report: Callable[[str], None] = lambda _: None, threads: int | None = None
) -> Iterator[Embedder]:
    with closing(Model(model_file(EMBEDDER, cache, report), threads)) as model, closing(Embedder(model)) as embedder:
        yield embedder
