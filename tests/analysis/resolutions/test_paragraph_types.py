import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.analysis.resolutions.cues import read_cue
from hustings.analysis.resolutions.paragraph_types import by_rule, by_structure
from hustings.analysis.resolutions.wording import languages, split_label


def types(*texts):
    """As letters, with wording that leans neither way."""
    typed = by_structure([read_cue(text) for text in texts], [0.45] * len(texts))
    return "".join((it.type or "-")[0] for it in typed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Calls upon States to act;", "operative"),
        ("Demande aux États d’agir ;", "operative"),
        ("Also strongly urges donors to give;", "operative"),
        ("2) Schools need roofs.", "operative"),
        ("(3) Schools need roofs.", "operative"),
        ("Deeply concerned by the famine,", "preambular"),
        ("Schools need roofs.", "preambular"),
        ("Le Conseil de sécurité,", None),
        ("4. The Council should meet yearly,", "operative"),
        ("II. FINANCING", None),
        ("Financing education", None),
        ("Submits to the Ministries the following recommendation:", None),
        ("* * *", None),
    ],
)
def test_the_papers_rule(text, expected):
    assert by_rule(read_cue(text)).type == expected


def test_unmarked_paragraphs_take_the_type_of_their_part():
    assert (
        types(
            "The General Assembly,",
            "Recalling its earlier work,",
            "That the harvest has failed twice,",
            "Aware of the cost,",
            "Decides to set up a fund, in order to:",
            "(a) Buy seed",
            "Bearing the cost in mind, members are free to give more.",
            "Requests a report.",
        )
        == "-pppoooo"
    )


def test_a_numbered_preamble_and_a_second_resolution():
    first = ["Le Parlement,", "1. Considérant la sécheresse,", "2. Rappelant ses travaux,", "3. Décide d'agir ;"]
    assert types(*first, "L'Assemblée générale,", "Ayant examiné le rapport,", "Approuve les comptes.") == "-ppo-po"


def test_a_masthead_and_a_closing_formula():
    body = ["The Council,", "Noting the drought,", "Agrees on these terms:", "1. Drought: a lack of rain."]
    assert (
        types("[on the report of the Committee]", "Water matters:", *body, "Adopts this recommendation.") == "---poo-"
    )


def test_the_reason_names_the_evidence():
    cues = [read_cue(text) for text in ("Whereas it rains,", "It is wet.", "Whereas it pours,", "1. Urges calm;")]
    reasons = [typed.reason for typed in by_structure(cues, [0.45, 0.6, 0.45, 0.45])]
    assert "“Whereas”" in reasons[0]
    assert "paragraphs around it" in reasons[1]
    assert reasons[3] == "it opens with “Urges” and it is numbered"


@pytest.mark.parametrize("label", ["", "1. ", "12) ", "(3) ", "2° ", "- b) ", "IV. ", "— 143 — 9. ", "28. a) "])
def test_numbering_is_no_part_of_the_wording(label):
    assert split_label(f"{label}Il  faut agir.")[1] == "Il faut agir."


def test_figures_and_initials_are_no_numbering():
    assert [split_label(text)[0] for text in ("1.5 million fled.", "U.S. forces left.", "2030 Agenda")] == ["", "", ""]


def test_a_short_paragraph_has_its_documents_language():
    french = "Il faut que les écoles de la ville et de la campagne aient des maîtres."
    assert languages([french, "Unesco", "It is for the State to act."]) == ["fr", "fr", "en"]


@given(st.lists(st.text() | st.sampled_from(["The Council,", "1. Urges", "Noting that,", "("]), max_size=8))
def test_any_text_gets_a_type_and_a_reason(texts):
    typed = by_structure([read_cue(text) for text in texts], [0.0] * len(texts))
    assert len(typed) == len(texts)
    assert all(it.reason for it in typed)


@pytest.mark.parametrize("piece", ["a", "- ", "the council ", "ly ", "recommendation: "])
def test_long_repetitive_text_is_read_quickly(piece):
    began = time.process_time()
    for start in ("", "The Council ", "Submits "):
        read_cue(start + piece * (50_000 // len(piece)))
    assert time.process_time() - began < 1
