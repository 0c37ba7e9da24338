"""Whatever the bytes, reading gives valid turns or an InputError that names the file."""

import json
import time
import timeit
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.schemas.errors import InputError
from hustings.schemas.messages import Turn
from hustings.stream.readers.formats import FORMATS

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "formats").glob("[!.]*"))]
SAMPLES += [
    b'<publicwhip><speech speakername="A" time="9:30"><p>Yes.</p><p class="italic">No.</p></speech></publicwhip>',
    b"<html><body><div><h2>A</h2><p><b>RUIZ:</b> Yes.<br>No.</p><pre>OKAFOR: No.</pre></div></body></html>",
]
TOKENS = [*'\n\n :,;\t"()[]{}<>&-.*♪0', ">> ", "RUIZ: ", "Mr. ", "Ana", "é", "1:02", "00:00:01.000", " --> ", "<v "]
TOKENS += ["(APPLAUSE)", "WEBVTT\n\n", "speaker,text\n", "<p>", "<00:99:99.000>", "&#0;", "\\u", "1e999", "\u2028"]
NOISE = st.lists(st.sampled_from(TOKENS), max_size=30).map("".join) | st.text(max_size=30)
KEYS = """text speaker start end turn times segments words word results channels alternatives items transcripts content
utterances audio_url status timestamp offsets speaker_labels start_time speaker_label name"""
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NOISE,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
    max_leaves=12,
)


def check(turns, content, input_format=None):
    try:
        found = turns(content, input_format)
    except InputError as error:
        assert str(error).startswith("input")
        return
    for turn in found:
        assert turn.text.strip()
        offsets = [offset for offset, _ in turn.times]
        assert offsets == sorted(set(offsets))
        assert all(0 <= offset < len(turn.text) for offset in offsets)
        Turn(debate="d", **turn.model_dump()).model_dump_json()
    lines = "\n".join(json.dumps(turn.model_dump() | {"turn": number}) for number, turn in enumerate(found))
    assert turns(lines) == found


@settings(max_examples=400)
@given(NOISE | st.binary(max_size=60), st.none() | st.sampled_from(list(FORMATS)))
def test_noise(turns, content, input_format):
    check(turns, content, input_format)


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 40), NOISE)
def test_damaged_files(turns, sample, place, lost, noise):
    at = int(place * len(sample))
    check(turns, sample[:at] + noise.encode() + sample[at + lost :])


@settings(max_examples=200)
@given(st.sampled_from([sample for sample in SAMPLES if sample.startswith((b"{\n", b"[\n"))]), VALUES, st.randoms())
def test_json_with_a_wrong_value(turns, sample, value, random):
    holder = document = json.loads(sample)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key]) or random.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = value
    check(turns, json.dumps(document))
    check(turns, json.dumps(value))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0word/document.xml", "binary"),
        (bytes(1000), "binary"),
        (b"%PDF-1.7\nAna: Yes.", "binary"),
        (b"(APPLAUSE)\n", "no speech"),
        (b"WEBVTT\n", "no speech"),
        (b"12 34 56\n78 90", "known format"),
        (
            b'<?xml version="1.0"?>\n<feed>\n<title>Some news of the day for you to read</title>\n</feed>',
            "known format",
        ),
        (b"import os\n\ndef main(argv):\n    x = os.getcwd()\n    return f(x)\n", "known format"),
    ],
)
def test_what_is_no_transcript_is_refused(content, cause, fault):
    assert cause in fault(content)


@pytest.mark.parametrize("opening", ["", "RUIZ: ", "WEBVTT\n\n00:01.000 --> 00:02.000\n", "speaker,text\nA,", "<p>"])
@pytest.mark.parametrize("unit", [" ", "\n", "(", "[a", "<v ", "A ", "a.", ">> ", "1:02 ", "(sic). ", "<00:01.000>a"])
def test_time_grows_in_step_with_size(opening, unit, turns):
    def read(repeats):
        with suppress(InputError):
            turns(f"{opening}so {unit * repeats} so")

    def cost(repeats):
        """timeit turns off the garbage collector, whose pauses grow with all that earlier tests have loaded."""
        return timeit.timeit(lambda: read(repeats), timer=time.process_time, number=1)

    assert cost(16_000) < 30 * cost(1_600) + 0.2
