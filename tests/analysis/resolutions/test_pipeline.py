"""The learned chooser on the real embedder, with invented text."""

import time
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load_file

from hustings.analysis.resolutions.inventory import EDUCATION, GENERAL
from hustings.analysis.resolutions.models import SHIPPED_FILE, load
from hustings.analysis.resolutions.pipeline import Pipeline
from hustings.analysis.resolutions.reading import Reading, read
from hustings.analysis.resolutions.retrieval import Example, prototype
from hustings.analysis.resolutions.settings import LEARNED
from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder
from hustings.schemas.errors import InputError
from hustings.schemas.resolutions import Paragraph, Resolution, Tag

ENGLISH = [
    "The Conference,",
    "Considering that girls in rural areas often leave primary school early,",
    "Considering that textbooks are scarce and costly,",
    "1. Teachers' salaries should be raised and their pensions guaranteed;",
    "2. Textbooks should be lent to every pupil free of charge;",
    "3. These textbooks should be printed on strong paper, and replaced every five years.",
]
FRENCH = [
    "La Conférence,",
    "Considérant que les filles des régions rurales quittent souvent trop tôt l'école primaire,",
    "Considérant que les manuels scolaires sont rares et coûteux,",
    "1. Il convient de relever le traitement des maîtres et de garantir leur retraite ;",
    "2. Les manuels scolaires doivent être prêtés gratuitement à chaque élève ;",
    "3. Ces manuels doivent être imprimés sur un papier solide, et remplacés tous les cinq ans.",
]
HARBOUR = [
    Tag(dimension="Sea", category="Fishing quotas and fish stocks", code="FISH"),
    Tag(dimension="Sea", category="Ferries and ports", code="PORT"),
    Tag(dimension="Land", category="Hotels and tourism", code="TOUR"),
    Tag(dimension="Land", category="Rubbish collection and recycling", code="BINS"),
]


@pytest.fixture(scope="module")
def embedder():
    with open_embedder(cache_folder()) as opened:
        yield opened


def resolution(texts, numbers=None):
    numbered = zip(numbers or range(1, len(texts) + 1), texts, strict=True)
    return Resolution(name="test", paragraphs=[Paragraph(number=number, text=text) for number, text in numbered])


def codes(tags):
    return {tag.code for tag in tags}


@pytest.mark.parametrize("texts", [ENGLISH, FRENCH, FRENCH[:2] + ENGLISH[2:]], ids=["English", "French", "mixed"])
@pytest.mark.parametrize("numbered", [True, False])
def test_types_tags_and_relations(embedder, texts, numbered):
    texts = texts if numbered else [text.lstrip("123. ") for text in texts]
    found = Pipeline(embedder, EDUCATION).analyse(resolution(texts, [10, 20, 30, 40, 50, 60])).paragraphs
    assert [finding.type for finding in found] == [None] + ["preambular"] * 2 + ["operative"] * 3
    assert {"POP_WOM", "POP_RUR", "ISC_1"} <= codes(found[1].tags)
    assert "T_COND" in codes(found[3].tags) - codes(found[4].tags)
    assert "INFRA_TLM" in codes(found[4].tags)
    (link,) = [link for link in found[4].links if link.paragraph == 30]
    assert link.relation == "modifying"
    assert found[5].links[0].paragraph == 50
    assert f"modifying to 30 ({link.confidence:.2f})" in found[4].think
    assert all(10 < link.paragraph < finding.number for finding in found for link in finding.links)


def test_a_users_inventory_needs_no_training_and_gives_no_tag_where_none_fits(embedder):
    expected = {
        "Trawlers have nearly wiped out the cod.": {"FISH"},
        "The boat to the mainland should sail twice a day from the new pier.": {"PORT"},
        "Holiday visitors fill every guest house in August.": {"TOUR"},
        "Household waste is left on the pavement for weeks.": {"BINS"},
        "Good morning, everyone.": set(),
        "The hospital needs more surgeons.": set(),
        "Interest rates are far too high.": set(),
        "": set(),
    }
    assert [codes(tags) for tags in Pipeline(embedder, HARBOUR).tag(list(expected))] == list(expected.values())


def test_prototypes_in_french(embedder):
    inventory = [
        Tag(dimension="Mer", category="La pêche et les poissons", code="PECHE"),
        Tag(dimension="Terre", category="Les hôtels et le tourisme", code="TOUR"),
    ]
    texts = ["Il faut que les pêcheurs aient plus de poisson.", "Merci à tous et à la semaine prochaine."]
    assert [codes(tags) for tags in Pipeline(embedder, inventory).tag(texts)] == [{"PECHE"}, set()]
    assert codes(Pipeline(embedder, HARBOUR).tag(["Il faut des hôtels pour les touristes de la ville."])[0]) == {"TOUR"}


def test_examples_teach_what_a_name_does_not_say(embedder):
    inventory = [*HARBOUR, Tag(dimension="Land", category="Item 7", code="LAMP")]
    texts = [
        "The lanes are too dark after sunset.",
        "Nobody can see the steps at night.",
        "It is pitch black by the quay.",
    ]
    asked = ["People stumble in the dark on their way home.", "Interest rates are far too high."]
    taught = Pipeline(embedder, inventory, examples=[Example(text, frozenset({"LAMP"})) for text in texts])
    assert [codes(tags) for tags in taught.tag(asked)] == [{"LAMP"}, set()]
    assert not Pipeline(embedder, inventory).tag(asked)[0]


def test_a_resolution_outside_education(embedder):
    texts = [
        "The Security Council,",
        "Gravely concerned by the flight of refugees across the border,",
        "Demands an immediate ceasefire and an end to all attacks;",
        "Calls upon all States to enforce the arms embargo, by:",
        "(a) Supporting the inspection of cargo for weapons;",
        "(b) Taking steps to seize them;",
        "Decides to remain seized of the matter.",
    ]
    found = Pipeline(embedder, GENERAL).analyse(resolution(texts)).paragraphs
    assert [finding.type for finding in found] == [None, "preambular"] + ["operative"] * 5
    assert [codes(found[at].tags) for at in (0, 1, 6)] == [set(), {"MIGRATION"}, set()]
    assert "likeness to each tag's name" in found[1].think


@pytest.mark.parametrize(
    "texts", [[], [""], ["TITLE", "* * *"], ["Urges calm."], ["Urges calm."] * 3, ["漢字。", "。"]]
)
def test_documents_with_next_to_nothing_in_them(embedder, texts):
    assert len(Pipeline(embedder, EDUCATION).analyse(resolution(texts)).paragraphs) == len(texts)


def test_a_repeated_number_is_refused(embedder):
    with pytest.raises(InputError, match="number 7"):
        Pipeline(embedder, EDUCATION).analyse(resolution(ENGLISH[:2], [7, 7]))


def test_time_after_the_embedding_is_linear(embedder):
    pipeline, short, seconds = Pipeline(embedder, EDUCATION), read(resolution(ENGLISH[3:]), embedder), []
    for times in (90, 360):
        paragraphs, vectors = resolution(ENGLISH[3:] * times).paragraphs, np.tile(short.vectors, (times, 1))
        vectors += np.random.default_rng(0).normal(0, 0.005, vectors.shape)
        reading = Reading(paragraphs, short.cues * times, short.texts * times, vectors, short.languages * times)
        began = time.thread_time()
        assert pipeline.decide(reading, replace(LEARNED, link_threshold=0)).paragraphs[-1].links
        seconds.append(time.thread_time() - began)
    assert seconds[1] < 8 * seconds[0]


def test_what_ships_is_numbers_that_match_the_embedder_and_the_inventory(embedder):
    assert {array.dtype.name for array in load_file(SHIPPED_FILE).values()} <= {
        *("float16", "float32", "float64", "int32", "uint32")
    }
    fresh = embedder.embed([prototype(tag) for tag in EDUCATION])
    assert (fresh * load().facts.prototypes).sum(axis=1).min() > 0.998
