"""From a model's own probability for a span to the chance that the span is exactly right."""

import math
from collections.abc import Iterable
from pathlib import Path

from ..schemas.spans import Annotation, Frozen, Span
from .shipped import SCALES

_NEAREST_TO_CERTAIN = 1e-6
_DIGITS = 3


def log_odds(chance: float) -> float:
    return math.log(max(chance, _NEAREST_TO_CERTAIN) / max(1 - chance, _NEAREST_TO_CERTAIN))


class Scale(Frozen):
    """Platt's scaling: a line through the log odds."""

    slope: float = 1
    shift: float = 0

    def of(self, spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(span if span.confidence is None else span.rated(self._chance(span.confidence)) for span in spans)

    def _chance(self, raw: float) -> float:
        return round((1 + math.tanh((self.slope * log_odds(raw) + self.shift) / 2)) / 2, _DIGITS)

    def after(self, first: Scale) -> Scale:
        return Scale(slope=self.slope * first.slope, shift=self.slope * first.shift + self.shift)


class Scales(Frozen):
    arguments: Scale = Scale()
    entities: Scale = Scale()

    def of(self, found: Annotation) -> Annotation:
        rated = {"arguments": self.arguments.of(found.arguments), "entities": self.entities.of(found.entities)}
        return found.model_copy(update=rated)

    def after(self, first: Scales) -> Scales:
        return Scales(arguments=self.arguments.after(first.arguments), entities=self.entities.after(first.entities))


def read_scales(weights: Path) -> Scales:
    """Those of a folder of weights, which need not have any."""
    return Scales.model_validate_json(file.read_bytes()) if (file := weights / SCALES).exists() else Scales()
