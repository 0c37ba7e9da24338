"""Boosted trees as plain arrays, so that running them needs neither their library nor pickle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..gguf.llama import Floats

_ROWS_AT_ONCE = 128


@dataclass(frozen=True)
class Trees:
    """All trees' nodes in one table. A leaf is its own child. `roots` has a row a round, and a column an output."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    # A split's threshold, or a leaf's output.
    value: NDArray[np.float64]
    # For each node, where values up to its threshold go, and where the rest go.
    children: NDArray[np.int32]

    def logits(self, rows: Floats) -> Floats:
        logits = np.zeros((len(rows), self.roots.shape[1]), np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            nodes = np.tile(self.roots.ravel(), len(some))
            moving = np.arange(len(nodes))
            while len(moving):
                at = nodes[moving]
                beyond = some[moving // self.roots.size, self.feature[at]] > self.value[at]
                nodes[moving] = reached = self.children.ravel()[2 * at + beyond]
                moving = moving[reached != at]
            logits[start : start + len(some)] = self.value[nodes].reshape(-1, *self.roots.shape).sum(axis=1)
        return logits
