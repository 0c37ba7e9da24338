"""The task's JSON: read without its labels, filled in, and checked."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.schemas.errors import InputError, ModelError
from hustings.schemas.resolutions import ChosenTag, Finding, Findings, Link
from hustings.stream.documents.answers import filled, validate
from hustings.stream.documents.read import read_document

TAG = ChosenTag(dimension="City", category="Ports", code="PORT", confidence=0.9)
LINK = Link(paragraph=4, relation="supporting", confidence=0.8)
FINDINGS = Findings(
    paragraphs=(Finding(number=4, type="preambular"), Finding(number=9, type="operative", tags=(TAG,), links=(LINK,))),
    think="by rule",
)


def task(**labels):
    paragraphs = [
        {"para_number": 4, "para": "Notant  ceci,", "para_en": "Noting this,", "page": 2, **labels},
        {"para_number": 9, "para": "1. Décide cela.", **labels},
    ]
    return {
        "TEXT_ID": "R-1",
        "RECOMMENDATION": 1,
        "TITLE": "Ports",
        "METADATA": {"source": "archive", "structure": {"doc_title": "R", "nb_paras": 2, **labels}},
        "body": {"paragraphs": paragraphs, "body_raw": "Notant"},
    }


def read(value):
    return read_document("file", json.dumps(value).encode())


def test_answers_are_added_and_all_else_is_kept():
    expected = task()
    expected["METADATA"]["structure"] |= {"preambular_para": [4], "operative_para": [9], "think": "by rule"}
    first, second = expected["body"]["paragraphs"]
    first |= {"type": "preambular", "tags": [], "matched_paras": {}, "think": ""}
    second |= {"type": "operative", "tags": ["PORT"], "matched_paras": {"4": "supporting"}, "think": ""}
    assert filled(read(task()), FINDINGS) == expected
    validate(expected, [TAG])


def test_labels_are_dropped_under_any_spelling():
    keys = [
        "type",
        "Type",
        "tags",
        "TAGS",
        "think",
        "matched_paras",
        "matched_pars",
        "operative_para",
        "preambular_paras",
    ]
    assert read(task(**dict.fromkeys(keys, "LEAK"))) == read(task())


def test_other_spellings_of_the_keys():
    text = json.dumps(task())
    for usual, other in [
        ("paragraphs", "paras"),
        ("TITLE", "title"),
        ("para", "Para_FR"),
        ("para_number", "paraNumber"),
    ]:
        text = text.replace(f'"{usual}"', f'"{other}"')
    assert read(json.loads(text.replace(": 4,", ': "4",'))) == read(task())


@pytest.mark.parametrize(
    ("paragraphs", "cause"),
    [
        ([{"para_number": 1, "para": "a"}] * 2, "2 paragraphs have the para_number 1"),
        ([{"para_number": "one", "para": "a"}], "entry 1 .* not a whole number"),
        ([{"para": "a"}, {"para": 3}], "entry 2 .* needs its text"),
        ([{"para": "\ud800"}], "half of a"),
        ("text", "must be a list"),
    ],
)
def test_refusals(paragraphs, cause):
    with pytest.raises(InputError, match=f"^file: .*{cause}"):
        read({"body": {"paragraphs": paragraphs}})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"matched_paras": {"9": "supporting"}}, "not before it"),
        ({"matched_paras": {"4": "agrees"}}, "matched_paras"),
        ({"tags": ["OTHER"]}, "outside the inventory"),
        ({"tags": ["PORT", "PORT"]}, "twice"),
        ({"type": "heading"}, "type"),
        ({"type": None}, "operative_para"),
        ({"para_number": 4}, "distinct"),
        ({"think": None}, "think"),
    ],
)
def test_the_schema_catches(change, cause):
    answer = filled(read(task()), FINDINGS)
    answer["body"]["paragraphs"][1] |= change
    with pytest.raises(ModelError, match=cause):
        validate(answer, [TAG])


KEYS = st.sampled_from(
    ["body", "paragraphs", "para", "para_en", "para_number", "METADATA", "text_fr", "items_fr", "TITLE"]
)
VALUES = st.recursive(
    st.sampled_from([None, 1, 2.5, True, "", "Notant ceci,"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(VALUES | st.dictionaries(KEYS, VALUES).map(lambda entry: {"paragraphs": [{"para": "a"} | entry]} | entry))
def test_any_json_is_refused_or_gives_a_valid_answer(value):
    try:
        document = read(value)
    except InputError as error:
        assert str(error).startswith("file")
    else:
        findings = tuple(Finding(number=each.number, type=None) for each in document.resolution.paragraphs)
        validate(filled(document, Findings(paragraphs=findings)), [])
