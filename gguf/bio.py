"""From a score for each word and label to spans. Label 0 is O; then come B and I of each type."""

from collections.abc import Sequence
from statistics import fmean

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


def spans(words: Sequence[tuple[int, int]], scores: NDArray[np.floating], types: Sequence[str]) -> tuple[Span, ...]:
    """The best labelling's spans, each with the chance of its start, of its weakest word, of its end and of its type.

    The words of a span stand or fall together, so a product over all of them would be far too small.
    """
    found: list[list[int]] = []
    for at, label in enumerate(viterbi(scores)):
        if label % 2:
            found.append([at, at + 1, label // 2])
        elif label:
            found[-1][1] = at + 1
    odds = np.exp(scores.astype(float) - scores.max(axis=1, keepdims=True))
    chances = odds / odds.sum(axis=1, keepdims=True)
    begins, insides = chances[:, 1::2], chances[:, 2::2]
    opens, goes_on = begins.sum(axis=1).tolist(), [*insides.sum(axis=1).tolist(), 0]
    kinds = begins + insides
    kinds = (kinds / np.maximum(kinds.sum(axis=1, keepdims=True), 1e-300)).T.tolist()

    def chance(first: int, after: int, kind: int) -> float:
        edges = opens[first] * min(goes_on[first + 1 : after], default=1) * max(1 - goes_on[after], 0)
        return float(min(edges * fmean(kinds[kind][first:after]), 1))

    return tuple(
        Span(start=words[first][0], end=words[after - 1][1], label=types[kind], confidence=chance(first, after, kind))
        for first, after, kind in found
    )
