"""How well the confidence of spans matches the share of them that are right, and the scaling that makes it so."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..gguf.confidence import Scale, Scales, log_odds
from ..schemas.spans import LAYERS, Annotation
from .corpus import LabelledTurn

# A span's confidence, and whether the truth has one with the same edges and label.
Verdict = tuple[float, bool]

_BINS = 10
# Holds the scale near what it was when there are only a few spans to judge by.
_CAUTION = 3
_ROUNDS = 200


def verdicts(gold: Sequence[LabelledTurn], predicted: Sequence[Annotation], layer: str) -> list[Verdict]:
    judged = []
    for turn, found in zip(gold, predicted, strict=True):
        if getattr(turn, f"{layer}_complete"):
            true = {span.rated(None) for span in getattr(turn, layer)}
            judged += [(s.confidence, s.rated(None) in true) for s in getattr(found, layer) if s.confidence is not None]
    return judged


def calibration_error(judged: Sequence[Verdict]) -> float | None:
    """The mean gap between confidence and the share that is right, over bins of equal width weighted by their spans."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, right in judged:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - right
    return sum(map(abs, gaps.values())) / len(judged) if judged else None


def fitted_scales(gold: Sequence[LabelledTurn], predicted: Sequence[Annotation]) -> Scales:
    """What to apply to these confidences."""
    return Scales(**{layer: _fitted(verdicts(gold, predicted, layer)) for layer in LAYERS})


def _fitted(judged: Sequence[Verdict]) -> Scale:
    """Logistic regression. Steps by the greatest possible curvature cannot overshoot, as Newton's can."""
    inputs = np.array([(log_odds(confidence), 1) for confidence, _ in judged]).reshape(-1, 2)
    truth, unchanged = np.array([right for _, right in judged]), np.array([1.0, 0.0])
    curvature, line = inputs.T @ inputs / 4 + _CAUTION * np.eye(2), unchanged
    for _ in range(_ROUNDS):
        errors = (1 + np.tanh(inputs @ line / 2)) / 2 - truth
        line = line - np.linalg.solve(curvature, inputs.T @ errors + _CAUTION * (line - unchanged))
    return Scale(slope=line[0], shift=line[1])
