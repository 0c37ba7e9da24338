import re

import pytest

from hustings.analysis.corpus import read_corpus, write_corpus
from hustings.schemas.spans import Annotation
from hustings.training.debates.sources import read_labelled
from hustings.training.experiments.grouping import joined, parted, runs

TURNS = """\
CHAIR: Welcome to <location>Ohio</location>.
GUEST: <claim>We must repeal <law>Medicare</law></claim>.
CHAIR: Why?
GUEST: <premise>Costs doubled in <date>2019</date></premise>.
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "turns.txt").write_text(TURNS)
    turns = [turn.model_copy(update={"debate": "ohio-2019"}) for turn in read_labelled(tmp_path / "turns.txt", {})]
    for split in ("train", "test"):
        write_corpus(tmp_path / f"{split}.jsonl", turns)
    return tmp_path


def test_turns_that_are_joined_part_again_with_their_spans(corpus):
    turns = read_corpus(corpus / "test.jsonl")
    whole = joined(turns)
    assert [whole.text[span.start : span.end] for span in whole.entities][:3] == ["Ohio", "GUEST", "Medicare"]
    shares = parted(turns, Annotation(arguments=whole.arguments, entities=whole.entities))
    assert list(shares) == [Annotation(arguments=turn.arguments, entities=turn.entities) for turn in turns]
    other = turns[0].model_copy(update={"debate": "next"})
    assert list(map(len, runs([*turns, other], 3))) == [3, 1, 1]


def test_every_experiment_runs_for_real_and_a_second_run_repeats_no_work(hustings, corpus):
    pytest.importorskip("torch")
    command = ["experiments", corpus, "--out", corpus / "out", "--epochs=1"]
    result = hustings(*command)
    assert result.returncode == 0, result.stderr
    rows = {line.split(" | ")[0][2:]: line for line in reversed(result.stdout.splitlines()) if line.startswith("| ")}
    assert {"one-pass, 2010s", "0 examples, free", "Entities, then arguments", "4", "Free", "Q4_0"} <= rows.keys()
    shipped, untrained = (
        float(re.findall(r"\d\.\d{3}(?= [(\[])", rows[name])[2]) for name in ("jaet", "0 examples, free")
    )
    assert shipped > 0.7 > untrained  # entities
    again = hustings(*command)
    assert (again.stdout, again.stderr) == (result.stdout, "")


def test_seeds_choose_other_examples_and_show_their_spread(hustings, corpus):
    result = hustings("experiments", corpus, "--out", corpus / "out", "--only=prompts", "--seeds=3")
    assert [" sd " in line for line in result.stdout.splitlines() if "examples" in line] == [False, True, True]
