"""The quantized files against the figures of the weights that they are made from."""

import pytest

from hustings.analysis.corpus import read_corpus
from hustings.analysis.scores import score

MARGIN = 0.015


def scores(tagger, gold, change=str):
    return score(gold, list(tagger.tag([turn.model_copy(update={"text": change(turn.text)}) for turn in gold])))


@pytest.mark.timeout(1500)
def test_one_pass_on_the_test_split_as_written_and_in_capitals(engines, shared):
    gold = read_corpus(shared / "corpus/test.jsonl")
    plain = scores(engines["one-pass"], gold)
    assert plain.arguments.untyped.f1 >= 0.794 - MARGIN
    assert plain.arguments.typed.f1 >= 0.607 - MARGIN
    assert plain.entities.untyped.f1 >= 0.986 - MARGIN
    assert plain.entities.typed.f1 >= 0.953 - MARGIN
    assert (plain.after_repair.tpr, plain.after_repair.twr) == (1, 1)
    capitals = scores(engines["one-pass"], gold, str.upper)
    assert capitals.arguments.untyped.f1 >= 0.96 * plain.arguments.untyped.f1
    assert capitals.entities.untyped.f1 >= 0.94 * plain.entities.untyped.f1


def test_jaet_on_a_sample(engines, shared):
    """The whole split takes a quarter of an hour, so this catches only gross faults."""
    found = scores(engines["jaet"], read_corpus(shared / "corpus/dev.jsonl")[::25])
    assert found.arguments.untyped.f1 > 0.70
    assert found.entities.untyped.f1 > 0.96
    assert (found.before_repair.tpr, found.before_repair.twr) == (1, 1)
