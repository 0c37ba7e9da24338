"""Arithmetic on rows of numbers."""

import numpy as np

from ...gguf.llama import Floats


def unit(rows: Floats) -> Floats:
    """A row of zeros stays as it is."""
    scaled: Floats = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9)
    return scaled


def ranks(rows: Floats) -> Floats:
    """0 for the largest in each row."""
    return np.argsort(np.argsort(-rows, axis=1, kind="stable"), axis=1).astype(np.float32)


def logistic(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances
