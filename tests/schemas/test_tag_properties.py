from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.schemas.inline import Validity, parse, render, validate
from hustings.schemas.repair import repair, settle
from hustings.schemas.spans import ARGUMENTS, ENTITIES, Annotation, Span
from hustings.schemas.tags import read_exactly

WORDS = ["We ", "must ", "go", " ", ". ", ", ", "Ohio", "and ", "\n", "é", "🙂", "北", "'s", "<", ">", "/", ":"]
TAGS = ["<claim>", "</claim>", "<premise>", "</premise>", "<law>", "</law>", "<date>", "</date>"]
BROKEN = ["<cla", "law>", "</", "<b>", "</b>", "< Claim >"]


def strings(parts, size=20):
    return st.lists(st.sampled_from(parts), max_size=size).map("".join)


def layer(labels):
    span = st.builds(Span, start=st.integers(-2, 40), end=st.integers(0, 50), label=st.sampled_from(labels))
    return st.lists(span, max_size=5).map(tuple)


annotations = st.builds(Annotation, arguments=layer(ARGUMENTS), entities=layer(ENTITIES), repairs=st.just(()))
speech = strings(WORDS) | strings(WORDS + TAGS + BROKEN)


@st.composite
def damaged(draw):
    text = draw(speech)
    tagged = render(text, settle(text, draw(annotations)))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(tagged)))
        tagged = tagged[:at] + draw(strings(WORDS + TAGS + BROKEN, 3)) + tagged[at + draw(st.integers(0, 9)) :]
    return text, tagged


def spans_only(annotation):
    return annotation.model_copy(update={"repairs": ()})


def check_grammar(text, annotation):
    for spans in (annotation.arguments, annotation.entities):
        assert all(first.end <= second.start for first, second in pairwise(spans))
        for span in spans:
            assert 0 <= span.start < span.end <= len(text)
            assert text[span.start : span.end] == text[span.start : span.end].strip()
    for entity in annotation.entities:
        assert all(a.holds(entity) or a.end <= entity.start or entity.end <= a.start for a in annotation.arguments)


@settings(max_examples=300)
@given(speech, annotations)
def test_settled_spans_are_valid_and_stay_settled(text, annotation):
    settled = settle(text, annotation)
    check_grammar(text, settled)
    assert settle(text, settled) == settled


@given(strings(WORDS), annotations)
def test_rendered_spans_are_read_back(text, annotation):
    settled = spans_only(settle(text, annotation))
    assert parse(render(text, settled), text) == settled == repair(text, render(text, settled))


@given(strings(WORDS + TAGS * 2), annotations)
def test_speech_that_spells_out_tags_still_reads_as_valid(text, annotation):
    tagged = render(text, settle(text, annotation))
    assert render(text, parse(tagged, text)) == tagged


@settings(max_examples=500)
@given(damaged() | st.tuples(speech, speech) | st.tuples(st.text(), st.text()))
def test_repair_gives_valid_spans_and_reports_whenever_it_was_needed(case):
    text, tagged = case
    result = repair(text, tagged)
    check_grammar(text, result)
    assert bool(result.repairs) == (read_exactly(tagged, text) is None)
    assert all(0 <= change.at <= len(text) for change in result.repairs)
    mended = render(text, result)
    assert validate(mended, text) == Validity(text_preserved=True, well_formed=True)
    if "<" not in text:
        assert repair(text, mended) == spans_only(result)


@given(st.lists(st.sampled_from([word for word in WORDS if word != "<"] + TAGS), max_size=20))
def test_misplaced_tags_never_count_against_the_text(parts):
    assert validate("".join(parts), "".join(part for part in parts if part not in TAGS)).text_preserved
