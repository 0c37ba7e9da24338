"""Batches for an encoder that pads them."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Tokens = NDArray[np.int64]
States = NDArray[np.float32]

_PADDING = 1  # RoBERTa's
# Larger batches fall out of a CPU's cache, and are slower.
_BATCH_TOKENS = 512


def in_batches(windows: Sequence[list[int]], encode: Callable[[Tokens, Tokens], States]) -> list[States]:
    """Windows of like length go together. `encode` takes their tokens and the attention mask."""
    waiting = sorted(range(len(windows)), key=lambda index: len(windows[index]))
    states = {}
    while waiting:
        batch = [waiting.pop()]
        width = len(windows[batch[0]])
        while waiting and (len(batch) + 1) * width <= _BATCH_TOKENS and len(windows[waiting[-1]]) > 0.9 * width:
            batch.append(waiting.pop())
        tokens = np.array([windows[index] + [_PADDING] * (width - len(windows[index])) for index in batch], np.int64)
        for index, rows in zip(batch, encode(tokens, (tokens != _PADDING).astype(np.int64)), strict=True):
            states[index] = rows[: len(windows[index])]
    return [states[index] for index in range(len(windows))]
