"""From a score for each word and label to spans. Label 0 is O; then come B and I of each type."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..schemas.spans import Span


def label_names(types: Sequence[str]) -> list[str]:
    return ["O", *(f"{place}-{kind}" for kind in types for place in "BI")]


def viterbi(scores: NDArray[np.floating]) -> list[int]:
    """The best labelling in which an I follows only the B or I of its own type.

    O and B may follow anything, so each step needs only the best label so far, and each I its two predecessors.
    """
    insides = range(2, scores.shape[1], 2)
    totals = [0.0] + [-np.inf] * (scores.shape[1] - 1)
    trail = []
    for row in scores.tolist():
        before = [totals.index(max(totals))] * len(row)
        for inside in insides:
            before[inside] = inside if totals[inside] > totals[inside - 1] else inside - 1
        totals = [totals[label] + score for label, score in zip(before, row, strict=True)]
        trail.append(before)
    label, path = totals.index(max(totals)), []
    for before in reversed(trail):
        path.append(label)
        label = before[label]
    return path[::-1]


def spans(words: Sequence[tuple[int, int]], labels: Sequence[int], types: Sequence[str]) -> tuple[Span, ...]:
    found: list[list[int]] = []
    for (start, end), label in zip(words, labels, strict=True):
        if label % 2:
            found.append([start, end, label // 2])
        elif label:
            found[-1][1] = end
    return tuple(Span(start=start, end=end, label=types[kind]) for start, end, kind in found)
