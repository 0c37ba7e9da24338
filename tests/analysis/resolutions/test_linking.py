"""Statements against resolutions, with the real embedder."""

import runpy
from pathlib import Path

import pytest

from hustings.analysis.resolutions.inventory import GENERAL
from hustings.analysis.resolutions.linking import Linker
from hustings.analysis.resolutions.linking_analyst import Remembering
from hustings.analysis.resolutions.pipeline import Pipeline
from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder
from hustings.schemas.resolutions import Paragraph, Resolution

FOLDER = Path(__file__).with_name("links")


@pytest.fixture(scope="module")
def embedder():
    with open_embedder(cache_folder()) as opened:
        yield Remembering(opened)


@pytest.fixture
def measure(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return runpy.run_path(str(FOLDER / "measure.py"))


def linked(embedder, paragraphs, *statements):
    numbered = [Paragraph(number=number, text=text) for number, text in enumerate(paragraphs, 1)]
    resolution = Resolution(name="r", paragraphs=numbered)
    linker = Linker(embedder, resolution, Pipeline(embedder, GENERAL).analyse(resolution))
    return [{link.paragraph: link.relation for link in links} for links in linker.link(statements)]


def test_the_held_out_statements(embedder, measure):
    counts = measure["count"](embedder, measure["labelled"]("held-out"))
    assert counts["found"] / counts["made"] > 0.8
    assert counts["found"] / counts["true"] > 0.55
    assert counts["stray"] / counts["unrelated"] < 0.11
    assert counts["right_side"] / counts["sided"] > 0.7


def test_real_statements_on_other_matters_seldom_get_a_link(embedder, measure, shared):
    speech = measure["spoken"](shared / "corpus/dev.jsonl")[::13]
    counts = measure["count"](embedder, measure["labelled"]("held-out"), speech)
    assert counts["real"] > 1_000
    assert counts["real_stray"] / counts["real"] < 0.02


def test_two_paragraphs_on_one_matter_both_get_the_link(embedder):
    paragraphs = [
        "The Council,",
        "Noting that pesticides are killing the town's bees,",
        "1. Decides to ban pesticides that kill bees;",
        "2. Requests a report on the harbour ferry;",
        "3. Approves the repair of the clock tower.",
    ]
    bees, council = linked(embedder, paragraphs, "These pesticides are wiping out our bees", "The Council")
    assert bees.keys() == {2, 3}
    assert 1 not in council


def test_a_motion_that_is_only_a_heading(embedder):
    (links,) = linked(embedder, ["FREE SCHOOL MEALS"], "Every child should get a free meal at school")
    assert links.keys() == {1}


def test_a_resolution_of_one_paragraph_and_statements_with_no_words(embedder):
    statements = "Closing the ferry would be a terrible mistake", "Inflation is too high", "", "…", "🙂"
    first, *others = linked(embedder, ["1. Decides to close the harbour ferry."], *statements)
    assert first == {1: "contradictive"}
    assert others == [{}] * 4
