from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.schemas.errors import InputError
from hustings.stream.live.assembler import Assembler
from hustings.stream.live.lines import Lines


def results(*chunks, known=(), may_grow=False):
    lines = Lines("d", "log", set(known))
    return [*(result for chunk in chunks for result in lines.add(chunk)), *lines.end(may_grow)]


def turns(*runs):
    """The end of each run closes the turn."""
    assembler, found = Assembler("d"), []
    for run in runs:
        found += [turn for result in run if not isinstance(result, InputError) for turn in assembler.add(result, 0)]
        found += assembler.finish()
    return found


def faults(run):
    return [str(result) for result in run if isinstance(result, InputError)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\xef\xbb\xbfWe should\r\n\r\nact.", "We should act."),
        (b"[Start speaking]\n\x1b[2K\r   \x1b[2K\r We shoot\x1b[2K\r We should\n\x1b[2K\r act.\n", "We should act."),
        (b"We shoot\rWe should\r\n\x1b[38;5;71mact.\x1b[0m\num\r\x1b[K\n", "We should act."),
        (b"### Transcription 0 START | t0 = 0 ms\n\nWe should act.\n[BLANK_AUDIO]\n", "We should act."),
        (b'{"text": "We shoot", "final": false}\n{"text": "We should"}\nact.\n', "We should act."),
    ],
)
def test_printed_lines(data, expected):
    assert [turn.text for turn in turns(results(data))] == [expected]


@pytest.mark.parametrize(
    "times", ["[00:01:02.500 --> 00:01:04.000]", "[01:02.500 --> 01:04.000]", "[62.50s -> 64.00s]"]
)
def test_time_stamps(times):
    (turn,) = turns(results(f"{times}   Good evening.\n".encode()))
    assert (turn.text, turn.start, turn.end) == ("Good evening.", 62.5, 64)


def test_whisper_cpps_speakers():
    found = turns(results(b"Yes. [SPEAKER_TURN]\nNo.\n(speaker 1) Perhaps.\n"))
    assert [(turn.speaker, turn.text) for turn in found] == [("", "Yes."), ("", "No."), ("speaker 1", "Perhaps.")]


def test_an_unfinished_line_is_interim():
    found = results(b"[00:00:01.0", b"00 --> 00:00:02.000] Calder\xc3", b"\xb3n\n")
    assert [(caption.text, caption.final) for caption in found] == [("Calder", False), ("Calderón", True)]


def test_a_bad_line_is_told_and_the_next_is_read():
    huge = [b'{"text": "', *[b"x" * 2**16] * 40, b'"}\n']
    run = results(b'one\n{"text": \n\xff\n\0\0\n[1:xx --> 2] a\n', *huge, b"two\n")
    causes = ["broken JSON", "byte 1 is not UTF-8", "binary data", "'1:xx' is not a time", "a message holds at most"]
    assert len(faults(run)) == len(causes)
    for number, (fault, cause) in enumerate(zip(faults(run), causes, strict=True), 2):
        assert fault.startswith(f"log, line {number}: {cause}")
    assert [turn.text for turn in turns(run)] == ["one two"]


def test_a_line_with_no_end_loses_no_words():
    words = [f"wörd{n}" for n in range(6000)]
    data = " ".join(words).encode()
    found = turns(results(*(data[at : at + 3000] for at in range(0, len(data), 3000))))
    assert " ".join(turn.text for turn in found).split() == words


def test_a_second_run_adds_only_what_is_new():
    first = results(b"No.\nNo.\nThat figure", may_grow=True)
    second = results(b"No.\nNo.\nThat figure is wrong.\nNo.\n", known={caption.position for caption in first})
    assert [turn.text for turn in turns(first, second)] == ["No. No. That figure", "is wrong. No."]


PIECES = [b"\n", b"\r", b"\x1b[2K", b"\x1b[", b"[0:01 --> 0:02]", b"we act", b"ANA: ", b'{"text": "a"}', b"{", b"\xc3"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join), st.lists(st.integers(0, 60)))
def test_any_bytes_read_alike_however_they_arrive(data, cuts):
    whole = results(data)
    chunked = results(*(data[start:stop] for start, stop in pairwise([0, *sorted(cuts), None])))
    assert faults(chunked) == faults(whole)
    assert turns(chunked) == turns(whole)
