import pickle
import subprocess
import sys

import pytest
from pydantic import ValidationError

from hustings.schemas.captions import MAX_CAPTION_CHARACTERS, Caption
from hustings.stream.live.assembler import SILENCE, Assembler
from hustings.stream.live.floor import LONGEST_TURN
from hustings.stream.live.retries import PATIENCE, REMEMBERED

TICK = Caption(debate="d")
QUIET = SILENCE + 1


def caption(given):
    return Caption(debate="d", **({"text": given} if isinstance(given, str) else given))


def run(*script):
    """A number in the script is a pause of that many seconds, with a tick after it."""
    assembler, turns, at = Assembler("d"), [], 0
    for step in script:
        pause = isinstance(step, int | float)
        at += step if pause else 0.01
        turns += assembler.add(TICK if pause else caption(step), at)
    preview = assembler.open_turns()
    assert preview == assembler.finish()
    assert [turn.turn for turn in turns + preview] == list(range(assembler.closed))
    return turns + preview


def said(*script):
    return [(turn.speaker, turn.text) for turn in run(*script)]


def texts(*script):
    return [turn.text for turn in run(*script)]


def interim(text, **fields):
    return {"text": text, "final": False, **fields}


def typed(*keys):
    return [{"text": text, "typed": True} for text in keys]


def numbered(*pairs):
    return [{"seq": seq, "text": text} for seq, text in pairs]


def test_a_tick_changes_nothing_until_the_deadline():
    assembler = Assembler("d")
    assert (assembler.add(TICK, 0), assembler.open_turns(), assembler.deadline) == ([], [], None)
    assembler.add(caption(interim("Good evening")), 10)
    assert assembler.add(TICK, 12) == []
    assert ([turn.text for turn in assembler.open_turns()], assembler.deadline) == (["Good evening"], 10 + SILENCE)
    assert [turn.text for turn in assembler.add(TICK, assembler.deadline)] == ["Good evening"]
    assert (assembler.closed, assembler.open_turns(), assembler.deadline) == (1, [], None)


def test_a_change_of_speaker_closes_the_turn_at_once_and_an_interim_one_does_not():
    assembler = Assembler("d")
    assembler.add(caption({"speaker": "Ana", "text": "Yes."}), 0)
    assert assembler.add(caption(interim("No", speaker="Tom")), 1) == []
    assert [(turn.turn, turn.speaker) for turn in assembler.open_turns()] == [(0, "Ana"), (1, "Tom")]
    assert [turn.speaker for turn in assembler.add(caption({"speaker": "Tom", "text": "No."}), 2)] == ["Ana"]


def test_interim_captions_are_replaced():
    assert texts("Yes,", interim("because fairs"), interim("because fares keep"), "because fares hurt.") == [
        "Yes, because fares hurt."
    ]
    assert texts("Yes.", interim("um"), interim("")) == ["Yes."]
    assert texts({"id": "a", "text": "All of it."}, interim("All of", id="a")) == ["All of it."]


def test_each_feed_has_its_own_interim_caption_and_sequence():
    assert texts(interim("left", feed="a"), {"text": "right", "feed": "b"}) == ["right left"]
    assert texts({"seq": 1, "text": "Yes.", "feed": "a"}, {"seq": 1, "text": "Yes.", "feed": "b"}) == ["Yes. Yes."]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["at 9", "\b5 percent"], "at 5 percent"),
        (["fairs\b\b\bres"], "fares"),
        (typed("rider", " ship", "\b" * 5, "ship"), "ridership"),
        (typed("one  \r\n two", "\b" * 7, "three"), "one three"),
        (typed("Yes", "\b" * 50, "No"), "No"),
        (typed("Yes. >>", "\b\b", "Indeed."), "Yes. Indeed."),
        (typed("Yes.\n[ Standing by ]", "\b" * 16, " Indeed."), "Yes. Indeed."),
    ],
)
def test_backspaces(script, expected):
    assert texts(*script) == [expected]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["one two", "one two\nthree four", "three four", "three four\nfive"], "one two three four five"),
        (["We", "We should", "We should act", "We should act now."], "We should act now."),
        (["the city should", "the city should pay"], "the city should pay"),
        (["I say the city should pay", "the city should pay for it"], "I say the city should pay for it"),
        (["No.", "No.", "No."], "No. No. No."),
        (["Yes we can", "Yes we can"], "Yes we can Yes we can"),
        (["We will win.", "We will win. Trust me."], "We will win. We will win. Trust me."),
        (["no", "no way"], "no no way"),
        (["it is so", {"text": "it is so hard", "rolling": False}], "it is so it is so hard"),
    ],
)
def test_rolling_repeats_go_and_a_speakers_own_stay(script, expected):
    assert texts(*script) == [expected]


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([(1, "a"), (1, "a"), (2, "b"), (1, "a"), (2, "b")], "a b"),
        ([(1, "No."), (2, "No.")], "No. No."),
        ([(2, "b"), (1, "a"), (4, "d"), (4, "d"), (3, "c")], "a b c d"),
        ([(1, "a"), (2, "Thanks."), (3, "c"), (1, "d"), (2, "Thanks."), (2, "Thanks.")], "a Thanks. c d Thanks."),
        ([(0, "a"), (0, "b"), (0, "c")], "a b c"),
        ([(10, "a"), (20, "b"), (30, "c")], "a b c"),
        ([(1, "a"), (2, ""), (3, "c"), (2, "b"), (3, "c"), (1, "")], "a c b"),
    ],
)
def test_sequence_numbers(pairs, expected):
    assert texts(*numbered(*pairs)) == [expected]


def test_a_late_retry_keeps_its_speaker_or_at_least_its_words():
    first, third, second = numbered((1, ">> ANA: We should"), (3, ">> TOM: No."), (2, "act."))
    assert said(first, third, second) == [("ANA", "We should act."), ("TOM", "No.")]
    assert texts(first, third, PATIENCE + 1, second) == ["We should", "No. act."]


def test_a_retry_neither_reopens_a_turn_nor_clears_the_interim_words():
    first = {"id": 7, "text": "Yes."}
    assert texts(first, QUIET, first) == ["Yes."]
    assert texts(first, interim("And"), first) == ["Yes. And"]


@pytest.mark.parametrize(
    "script",
    [
        ["Yes. (APPLAUSE) Go on."],
        ["Yes. [ Appl", "\b" * 4 + "Applause ] Go on."],
        ["Yes. [cheers and", "applause]", "Go on."],
        ["Yes.", "[ Captioner standing by ]", "Go on."],
        ["Yes.", ">> [ Laughter ]", ">> ANA: Go on."],
        ["Yes.", ">> CROWD: (CHEERING)", "ANA: Go on."],
        typed(*"Yes.\r\n[ Captioner standing by ]\r\n>> ANA: Go on."),
    ],
)
def test_stage_directions_are_dropped(script):
    assert said(">> ANA: ", *script) == [("ANA", "Yes. Go on.")]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["Hello. >> Hi. >> Bye."], [("", "Hello."), ("", "Hi."), ("", "Bye.")]),
        (["Ana Ruiz: We", "Ana Ruiz: should", "Tom Okafor: no"], [("Ana Ruiz", "We should"), ("Tom Okafor", "no")]),
        (["ANA: WE SHOULD", "TOM: NO"], [("ANA", "WE SHOULD"), ("TOM", "NO")]),
        (["ANA: Yes.", "TOM", "OKAFOR:", "No."], [("ANA", "Yes."), ("TOM OKAFOR", "No.")]),
        ([">> Yes.", "TOM: No."], [("", "Yes."), ("TOM", "No.")]),
        (["ANA: Yes. TOM: No."], [("ANA", "Yes."), ("TOM", "No.")]),
        (["ANA: Yes.", "Here is my plan: act."], [("ANA", "Yes. Here is my plan: act.")]),
        (["ANA: I back", "Medicare: it works."], [("ANA", "I back Medicare: it works.")]),
        ([">> ANA: I BACK", "MEDICARE: IT WORKS."], [("ANA", "I BACK MEDICARE: IT WORKS.")]),
        ([{"speaker": "Ana", "text": "Medicare: it works."}], [("Ana", "Medicare: it works.")]),
        ([">> BILL SHADEL, MODERATOR: Yes.", ">> MR. SHADEL: Go."], [("BILL SHADEL, MODERATOR", "Yes. Go.")]),
        ([">> ANA RUIZ: Yes.", ">> LUIS RUIZ: No."], [("ANA RUIZ", "Yes."), ("LUIS RUIZ", "No.")]),
        (["ANA: Yes.", QUIET, "And more."], [("ANA", "Yes."), ("ANA", "And more.")]),
        ([">> ANA:", QUIET, "Yes."], [("ANA", "Yes.")]),
        ([{"text": "Yes.", "close": True}, "More."], [("", "Yes."), ("", "More.")]),
    ],
)
def test_speakers(script, expected):
    assert said(*script) == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (["Yes, because fares keep"], []),
        (["Yes, because fares keep workers at home."], ["workers at home."]),
        ([interim("yes because fairs keep workers"), "Yes, because fares keep workers home."], ["workers home."]),
        (["Yes, because", "fares keep workers home."], ["workers home."]),
        ([interim("yes because fairs keep"), QUIET, "Yes, because fares keep"], []),
        (["That figure is wrong."], ["That figure is wrong."]),
        (["Yes, because fares keep", "Yes, because fares keep"], ["Yes, because fares keep"]),
        ([{"text": "Yes, because fares keep", "start": 20}], ["Yes, because fares keep"]),
    ],
)
def test_interim_words_survive_a_silence_once(after, expected):
    kept = interim("yes because fairs keep", start=1, end=3)
    assert texts(kept, QUIET, *after) == ["yes because fairs keep", *expected]


def test_an_interim_caption_that_only_repeats_is_silence():
    assert texts(*[interim("Thank you"), 2] * 5, {"speaker": "Tom", "text": "No."}) == ["Thank you", "No."]


def test_stage_directions_alone_are_silence():
    assert texts("Yes.", *["[BLANK_AUDIO]", 2] * 5, "No.") == ["Yes.", "No."]


def test_a_wrong_speakers_label_can_be_taken_back():
    keys = typed(">> ANA: We should", "\n>> TOM:", "\b" * 8, " act.")
    assert said(*keys) == [("ANA", "We should act.")]


def test_times():
    ana, tom = run(
        {"text": "ANA: We should", "start": 1, "end": 2},
        {"text": "(APPLAUSE)", "start": 2, "end": 3},
        {"text": "act.", "start": 3, "end": 4},
        {"words": [{"text": "No", "speaker": "Tom", "start": 6, "end": 7}, {"text": "way.", "start": 8, "end": 9}]},
    )
    assert (ana.text, ana.start, ana.end, ana.times) == ("We should act.", 1, 4, ((0, 1), (10, 3)))
    assert (tom.text, tom.start, tom.end, tom.times) == ("No way.", 6, 9, ((0, 6), (3, 8)))


@pytest.mark.parametrize(("unit", "ending"), [("We ask Mr. Okafor to act now.", "now."), ("on and on", "")])
def test_a_long_turn_is_cut_at_a_sentence_end_or_a_space(unit, ending):
    captions = [{"speaker": "Ana", "text": f"{n} {unit}", "start": n} for n in range(1500)]
    turns = run(*captions)
    assert " ".join(turn.text for turn in turns) == " ".join(given["text"] for given in captions)
    assert all(LONGEST_TURN - 50 < len(turn.text) <= LONGEST_TURN for turn in turns[:-1])
    assert all(turn.text.endswith(ending) and turn.speaker == "Ana" for turn in turns)
    assert turns[-1].time_at(len(turns[-1].text) - 1) == 1499


def test_text_with_no_spaces_is_cut_anywhere():
    assert [len(text) for text in texts("x" * 20_000)] == [8_000, 8_000, 4_000]


def test_a_caption_has_a_size_limit():
    with pytest.raises(ValidationError, match="at most 20,000 characters"):
        caption("x" * (MAX_CAPTION_CHARACTERS + 1))


@pytest.mark.parametrize("text", ["SPEAKER {tens}: word {n}.", "[ Music ]", "[ Item {n} ]", " \n "])
def test_memory_is_bounded(text):
    assembler, sizes = Assembler("d"), []
    for n in range(1, 2 * REMEMBERED + 1):
        assembler.add(caption({"text": text.format(n=n, tens=n // 10), "seq": n, "start": n}), n)
        if n % 256 == 0:
            sizes.append(len(pickle.dumps(assembler)))
    half = len(sizes) // 2
    assert max(sizes[half:]) < 1.3 * max(sizes[:half])


def test_assembling_does_not_load_spacy():
    code = """
import sys
from hustings.schemas.captions import Caption
from hustings.stream.live.assembler import Assembler
assert Assembler("d").add(Caption(debate="d", text="We should act. " * 1000), 0)
assert "spacy" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
