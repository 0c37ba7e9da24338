"""Sentence embeddings: the mean of an encoder's token states."""

import unicodedata
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import tee
from pathlib import Path

import numpy as np

from .encoding import Encoding
from .files import model_file
from .hardware import WHOLE_MACHINE, Hardware
from .llama import Floats, Model
from .placement import placed
from .shipped import EMBEDDER


class Embedder:
    def __init__(self, model: Model) -> None:
        self.name, self.width = model.path.stem, model.width
        self._model, self._encoding = model, Encoding(model)

    def close(self) -> None:
        self._encoding.close()

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text. The caller adds e5's "query: " or "passage: "."""
        windowed, ahead = tee(map(self.windows, texts))
        states = self._encoding.states(window for windows in ahead for window in windows)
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


def open_embedder(cache: Path, hardware: Hardware = WHOLE_MACHINE) -> AbstractContextManager[Embedder]:
    return placed(model_file(EMBEDDER, cache, hardware.report), hardware, Embedder)
