"""The quantized files against their targets. Another processor rounds differently, hence the margin."""

import runpy
from pathlib import Path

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
    assert plain.joint.untyped.f1 >= 0.803 - MARGIN
    assert plain.joint.typed.f1 >= 0.595 - MARGIN
    assert max(plain.calibration.values()) < 0.05
    assert (plain.after_repair.tpr, plain.after_repair.twr) == (1, 1)
    capitals = scores(engines["one-pass"], gold, str.upper)
    assert capitals.arguments.untyped.f1 >= 0.96 * plain.arguments.untyped.f1
    assert capitals.entities.untyped.f1 >= 0.94 * plain.entities.untyped.f1


def test_one_pass_beyond_us_elections(engines, shared):
    halves = runpy.run_path(str(Path(__file__).parents[1] / "analysis/entities/check_set.py"))["check_set"]
    found = scores(engines["one-pass"], halves("test", shared / "transcripts")).entities
    assert found.untyped.f1 >= 0.90
    assert found.typed.f1 >= 0.86


def test_jaet_on_a_sample(engines, shared):
    """The whole split takes a quarter of an hour, so this catches only gross faults."""
    found = scores(engines["jaet"], read_corpus(shared / "corpus/dev.jsonl")[::25])
    assert found.arguments.untyped.f1 > 0.70
    assert found.entities.untyped.f1 > 0.96
    assert (found.before_repair.tpr, found.before_repair.twr) == (1, 1)
