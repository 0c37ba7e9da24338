"""The JAET paper's scores for annotations against a labelled corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean

from ..schemas.errors import InputError
from ..schemas.inline import Validity, render, validate
from ..schemas.spans import ARGUMENTS, ENTITIES, LAYERS, Annotation, Span, bio
from .confidence import calibration_error, verdicts
from .corpus import LabelledTurn
from .tokens import Score, by_label, macro

_Case = tuple[LabelledTurn, Annotation]
_Labels = list[tuple[str, ...]]


@dataclass(frozen=True)
class LayerScores:
    """Over B, I and O, and over those with the span's label. None where the corpus has nothing to score."""

    untyped: Score | None
    typed: Score | None


@dataclass(frozen=True)
class Rates:
    """The shares of turns whose text was preserved, and whose tags were well formed."""

    tpr: float
    twr: float


@dataclass(frozen=True)
class Scores:
    turns: int
    # Those whose arguments are completely marked. The others count for entities only.
    argument_turns: int
    words: int
    arguments: LayerScores
    entities: LayerScores
    joint: LayerScores
    # Over tokens, with B and I taken as one.
    labels: dict[str, Score]
    before_repair: Rates
    after_repair: Rates
    # Pearson's r between true and predicted spans a turn, by layer and by label. None where a count never varies.
    correlations: dict[str, float | None]
    # The expected calibration error of the spans' confidence, by layer.
    calibration: dict[str, float | None]


def score(gold: Sequence[LabelledTurn], predicted: Sequence[Annotation]) -> Scores:
    cases = list(zip(gold, predicted, strict=True))
    if not cases:
        raise InputError("there are no turns to score")
    complete = [case for case in cases if case[0].arguments_complete]
    named = [case for case in cases if case[0].entities_complete]
    labels: dict[str, Score] = {}
    for true, guessed in (token_labels(cases, [layer], True) for layer in LAYERS):
        labels |= by_label([label[2:] for (label,) in true], [label[2:] for (label,) in guessed])
    return Scores(
        turns=len(cases),
        argument_turns=len(complete),
        words=sum(len(turn.text.split()) for turn in gold),
        arguments=_layer_scores(cases, "arguments"),
        entities=_layer_scores(cases, "entities"),
        joint=_layer_scores(cases, *LAYERS),
        labels={label: labels[label] for label in ARGUMENTS + ENTITIES if label in labels},
        before_repair=_rates([Validity.before_repair(annotation) for annotation in predicted]),
        after_repair=_rates([validate(render(turn.text, annotation), turn.text) for turn, annotation in cases]),
        correlations={
            "arguments": _correlation(complete, ARGUMENTS),
            "entities": _correlation(named, ENTITIES),
            **{label: _correlation(complete, (label,)) for label in ARGUMENTS},
            **{label: _correlation(named, (label,)) for label in ENTITIES},
        },
        calibration={layer: calibration_error(verdicts(gold, predicted, layer)) for layer in LAYERS},
    )


def token_labels(cases: Sequence[_Case], layers: Sequence[str], typed: bool) -> tuple[_Labels, _Labels]:
    """The true and the predicted labels of each token, one for each layer, in the turns where those are complete."""
    true, guessed = _Labels(), _Labels()
    for turn, annotation in cases:
        if all(getattr(turn, f"{layer}_complete") for layer in layers):
            for side, spans in ((true, turn), (guessed, annotation)):
                each = (bio(turn.text, getattr(spans, layer)) for layer in layers)
                side += zip(*(labels if typed else [label[0] for label in labels] for labels in each), strict=True)
    return true, guessed


def _layer_scores(cases: Sequence[_Case], *layers: str) -> LayerScores:
    return LayerScores(*(macro(*token_labels(cases, layers, typed)) for typed in (False, True)))


def _rates(turns: list[Validity]) -> Rates:
    return Rates(tpr=fmean(turn.text_preserved for turn in turns), twr=fmean(turn.well_formed for turn in turns))


def _correlation(cases: list[_Case], labels: tuple[str, ...]) -> float | None:
    def count(spans: tuple[Span, ...]) -> int:
        return sum(span.label in labels for span in spans)

    try:
        return correlation(*([count(case[side].arguments + case[side].entities) for case in cases] for side in (0, 1)))
    except StatisticsError:
        return None
