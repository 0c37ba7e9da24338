"""Precision, recall and F1 over a label for each token."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    # How many tokens truly have the label.
    tokens: int


def by_label[Label: Hashable](true: Sequence[Label], predicted: Sequence[Label]) -> dict[Label, Score]:
    """A score for each label that either side uses. A ratio with nothing to divide by is 0."""
    right = Counter(label for label, guess in zip(true, predicted, strict=True) if label == guess)
    wanted, found = Counter(true), Counter(predicted)
    return {
        label: Score(
            precision=right[label] / max(found[label], 1),
            recall=right[label] / max(wanted[label], 1),
            f1=2 * right[label] / total,
            tokens=wanted[label],
        )
        for label, total in (wanted + found).items()
    }


def macro[Label: Hashable](true: Sequence[Label], predicted: Sequence[Label]) -> Score | None:
    """The mean over labels, O among them. None if there are no tokens."""
    scores = by_label(true, predicted).values()
    if not scores:
        return None
    return Score(
        precision=fmean(score.precision for score in scores),
        recall=fmean(score.recall for score in scores),
        f1=fmean(score.f1 for score in scores),
        tokens=len(true),
    )
