import re

import pytest

from hustings.analysis.corpus import LabelledTurn
from hustings.analysis.scores import Rates, score
from hustings.analysis.tokens import Score
from hustings.schemas.errors import InputError
from hustings.schemas.repair import repair
from hustings.schemas.spans import Annotation, Span, bio


def scored(*cases, complete=True):
    """Each case is a turn as truly tagged, and as a model wrote it."""
    gold, predicted = [], []
    for true, written in cases:
        text = re.sub(r"<.*?>", "", true)
        gold.append(LabelledTurn(text=text, arguments_complete=complete, **dict(repair(text, true))))
        predicted.append(repair(text, written))
    return score(gold, predicted)


def test_a_token_takes_the_span_that_it_touches_and_each_span_begins_anew():
    spans = [Span(start=6, end=8, label="law"), Span(start=1, end=5, label="law")]
    assert bio("aa bb cc, dd", spans) == ["B-law", "I-law", "B-law", "O", "O"]


def test_macro_averages_worked_by_hand():
    scores = scored(("<claim>a b c</claim> <law>d</law>", "<premise>a b</premise> c <law>d</law>"))
    # True B I I O, predicted B I O O.
    assert scores.arguments.untyped == Score(pytest.approx(5 / 6), pytest.approx(5 / 6), pytest.approx(7 / 9), 4)
    # Of five labels, only O is ever right.
    assert scores.arguments.typed == Score(pytest.approx(0.1), pytest.approx(0.2), pytest.approx(2 / 15), 4)
    assert scores.entities.typed.f1 == 1
    # BO 1, IO 2/3, OB 1, OO 0.
    assert scores.joint.untyped.f1 == pytest.approx(2 / 3)
    assert scores.joint.typed.f1 == pytest.approx(1 / 6)
    assert scores.labels == {"claim": Score(0, 0, 0, 3), "premise": Score(0, 0, 0, 0), "law": Score(1, 1, 1, 1)}


def test_incomplete_turns_count_for_entities_only():
    law, claim = Span(start=0, end=1, label="law"), Span(start=0, end=3, label="claim")
    whole = LabelledTurn(text="a b", arguments=(claim,), entities=())
    sparse = LabelledTurn(text="a b", arguments=(), entities=(law,), arguments_complete=False)
    scores = score([whole, sparse], [Annotation(arguments=(claim,))] * 2)
    assert (scores.turns, scores.argument_turns) == (2, 1)
    assert scores.arguments.typed.f1 == scores.joint.typed.f1 == 1
    assert scores.labels["law"] == Score(0, 0, 0, 1)


def test_nothing_to_score_is_not_a_zero():
    scores = scored(("<law>a</law>", "<claim>a</claim>"), complete=False)
    assert scores.arguments.typed is scores.joint.untyped is scores.correlations["entities"] is None
    with pytest.raises(InputError):
        score([], [])


def test_rates_before_and_after_repair():
    written = ["<law>a</law> b", "<law>a</law> c", "<Law>a</law> b", "<Law>a</law> b"]
    scores = scored(*(("<law>a</law> b", output) for output in written))
    assert (scores.before_repair, scores.after_repair) == (Rates(tpr=0.75, twr=0.5), Rates(tpr=1, twr=1))


def test_the_rates_after_repair_catch_an_engine_that_breaks_the_grammar():
    crossed = Annotation(
        arguments=(Span(start=0, end=3, label="claim"),), entities=(Span(start=2, end=5, label="law"),)
    )
    assert score([LabelledTurn(text="a b c", arguments=(), entities=())], [crossed]).after_repair.twr == 0


def test_count_correlation():
    none, one, two = "a b", "<law>a</law> b", "<law>a</law> <law>b</law>"
    correlations = scored((none, none), (one, two), (two, one)).correlations
    assert correlations["entities"] == correlations["law"] == pytest.approx(0.5)
    assert correlations["arguments"] is None
