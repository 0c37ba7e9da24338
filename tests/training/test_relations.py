import pytest

from hustings.analysis.notes.labelled import link_scores, linked, previous_argument, recent_turns
from hustings.cli.evaluate_links import with_links
from hustings.training.relations import fit


def test_a_few_debates_teach_more_than_the_baseline_knows(shared):
    turns, links = with_links(shared / "corpus/train.jsonl")
    dev, truth = with_links(shared / "corpus/dev.jsonl")
    model, windows = fit((turns[:800], links), (dev, truth)), list(recent_turns(dev, dev))
    ours, baseline = (link_scores(truth, linked(windows, link))["link"] for link in (model.links, previous_argument))
    assert ours > baseline + 0.03


def test_scores_count_direction_and_every_true_link():
    truth = {((0, 1), (0, 0)): "support", ((0, 2), (0, 0)): "attack", ((9, 0), (0, 0)): "attack"}
    scores = link_scores(truth, {((0, 0), (0, 1)): "support", ((0, 2), (0, 0)): "support"})
    assert (scores["link"], scores["labelled"]) == (pytest.approx(0.4), 0)
