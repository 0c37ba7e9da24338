"""The JAET paper's scores for annotations against a labelled corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean

from ..schemas.errors import InputError
from ..schemas.inline import Validity, render, validate
from ..schemas.spans import ARGUMENTS, ENTITIES, Annotation, Span
from .corpus import LabelledTurn
from .tokens import Score, bio, by_label, macro

_Case = tuple[LabelledTurn, Annotation]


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


def score(gold: Sequence[LabelledTurn], predicted: Sequence[Annotation]) -> Scores:
    cases = list(zip(gold, predicted, strict=True))
    if not cases:
        raise InputError("there are no turns to score")
    complete = [case for case in cases if case[0].arguments_complete]
    named = [case for case in cases if case[0].entities_complete]
    both = [case for case in complete if case[0].entities_complete]
    arguments, entities = _tokens(complete, "arguments"), _tokens(named, "entities")
    labels: dict[str, Score] = {}
    for true, guessed in (arguments, entities):
        labels |= by_label([label[2:] for label in true], [label[2:] for label in guessed])
    return Scores(
        turns=len(cases),
        argument_turns=len(complete),
        words=sum(len(turn.text.split()) for turn in gold),
        arguments=_layer_scores(arguments),
        entities=_layer_scores(entities),
        joint=_layer_scores(_tokens(both, "arguments"), _tokens(both, "entities")),
        labels={label: labels[label] for label in ARGUMENTS + ENTITIES if label in labels},
        before_repair=_rates([Validity.before_repair(annotation) for annotation in predicted]),
        after_repair=_rates([validate(render(turn.text, annotation), turn.text) for turn, annotation in cases]),
        correlations={
            "arguments": _correlation(complete, ARGUMENTS),
            "entities": _correlation(named, ENTITIES),
            **{label: _correlation(complete, (label,)) for label in ARGUMENTS},
            **{label: _correlation(named, (label,)) for label in ENTITIES},
        },
    )


def _tokens(cases: list[_Case], layer: str) -> tuple[list[str], list[str]]:
    """The true and the predicted label of every token."""
    true = [label for turn, _ in cases for label in bio(turn.text, getattr(turn, layer))]
    return true, [label for turn, annotation in cases for label in bio(turn.text, getattr(annotation, layer))]


def _layer_scores(*layers: tuple[list[str], list[str]]) -> LayerScores:
    """Given both layers, a token's label is the pair of its labels."""
    typed = [list(zip(*side, strict=True)) for side in zip(*layers, strict=True)]
    untyped = [[tuple(label[0] for label in token) for token in side] for side in typed]
    return LayerScores(untyped=macro(*untyped), typed=macro(*typed))


def _rates(turns: list[Validity]) -> Rates:
    return Rates(tpr=fmean(turn.text_preserved for turn in turns), twr=fmean(turn.well_formed for turn in turns))


def _correlation(cases: list[_Case], labels: tuple[str, ...]) -> float | None:
    def count(spans: tuple[Span, ...]) -> int:
        return sum(span.label in labels for span in spans)

    try:
        return correlation(*([count(case[side].arguments + case[side].entities) for case in cases] for side in (0, 1)))
    except StatisticsError:
        return None
