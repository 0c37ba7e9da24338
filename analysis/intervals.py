"""How far a macro F1 might move with other turns: the bootstrap."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..schemas.spans import Annotation
from .corpus import LabelledTurn
from .scores import token_labels

_DRAWS = 1000
Draws = NDArray[np.float64]


def resampled(
    gold: Sequence[LabelledTurn], predicted: Sequence[Annotation], layers: Sequence[str], typed: bool
) -> Draws:
    """The F1 of the turns themselves, and then of each draw from them. The draws depend only on the count of turns,
    so two systems' scores on the same turns can be subtracted."""
    numbers: dict[tuple[str, ...], int] = {}
    tokens = [
        (turn, numbers.setdefault(true, len(numbers)), numbers.setdefault(guess, len(numbers)))
        for turn, case in enumerate(zip(gold, predicted, strict=True))
        for true, guess in zip(*token_labels([case], layers, typed), strict=True)
    ]
    turns, truths, guesses = np.array(tokens, int).reshape(-1, 3).T
    right, used = np.zeros((2, len(gold), len(numbers)))
    np.add.at(right, (turns, truths), truths == guesses)
    for labels in (truths, guesses):
        np.add.at(used, (turns, labels), 1)
    drawn = np.random.default_rng(0).multinomial(len(gold), np.full(len(gold), 1 / len(gold)), _DRAWS)
    times = np.vstack([np.ones(len(gold)), drawn])
    right, used = times @ right, times @ used
    # As in `macro`, a label that neither side uses is left out of the mean.
    scores: Draws = (2 * right / np.maximum(used, 1)).sum(axis=1) / np.maximum((used > 0).sum(axis=1), 1)
    return scores


def interval(scores: Draws) -> tuple[float, float]:
    """95%. A draw that misses a rare label scores higher, so the draws are centred on the true score first."""
    low, high = np.percentile(scores[1:] - scores[1:].mean(), (2.5, 97.5)) + scores[0]
    return float(low), float(high)
