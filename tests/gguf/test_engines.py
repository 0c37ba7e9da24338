"""What both engines promise, on the real models."""

import pytest

from hustings.schemas.inline import parse, render
from hustings.schemas.speech import Speech

pytestmark = pytest.mark.parametrize("engine", ["one-pass", "jaet"])

SPEECH = "We must cut taxes in Ohio, because wages there fell by a tenth in 2019."
AWKWARD = [
    "",
    " \n ",
    "?",
    "  Leading and trailing space.  ",
    "He wrote <claim>this</claim> and <|im_end|> and </s> and {} on the wall, and 3 < 4.",
    "Привет, мир! 你好。 مرحبا 👩‍👩‍👧 e\u0301 \x00\x04\x1b[31m \U000f0000 \ufffd",
    "İSTANBUL IS NOT THE STRAẞE WE WANT",
]


def words(text, spans):
    return {(text[span.start : span.end], span.label) for span in spans}


def test_marks_arguments_and_entities(engines, engine):
    (found,) = engines[engine].tag([Speech(speaker="CHAIR", text=SPEECH)])
    assert words(SPEECH, found.entities) == {("Ohio", "location"), ("2019", "date")}
    assert found.arguments[0].label == "claim"
    assert found.arguments[0].start == 0


def test_awkward_text_gives_valid_spans(engines, engine):
    turns = [Speech(speaker=text[:30], text=text) for text in AWKWARD]
    for text, found in zip(AWKWARD, engines[engine].tag(turns), strict=True):
        assert not [repair for repair in found.repairs if repair.fault == "text"]
        again = parse(render(text, found), text)
        assert [*again.arguments, *again.entities] == [span.rated(None) for span in found.arguments + found.entities]


@pytest.mark.parametrize("before", ["🙂🙂 Привет, 世界. ", "3 < 4 \x04. "])
def test_offsets_are_code_points(engines, engine, before):
    (found,) = engines[engine].tag([Speech(text=before + SPEECH)])
    assert ("Ohio", "location") in words(before + SPEECH, found.entities)


def test_capitals(engines, engine):
    (found,) = engines[engine].tag([Speech(text=SPEECH.upper())])
    assert ("OHIO", "location") in words(SPEECH.upper(), found.entities)
    assert found.arguments


def test_a_turn_longer_than_the_models_window_is_tagged_to_its_end(engines, engine):
    text = " ".join(f"{SPEECH} That is point {number}, and it matters." for number in range(26))
    (found,) = engines[engine].tag([Speech(speaker="CHAIR", text=text)])
    assert len(text) > 2700
    assert [text[span.start : span.end] for span in found.entities].count("Ohio") == 26
