import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.schemas.errors import InputError
from hustings.stream.live import youtube, zoom
from hustings.stream.live.assembler import Assembler
from hustings.stream.live.protocols import explained, parse, translate, unsent
from hustings.stream.readers.decoding import decode
from hustings.stream.readers.transcript import read

SAMPLES = Path(__file__).parent.parent / "readers" / "formats"
NAMES = ["Dana Whitlock", "Inés Calderón", "Tom Okafor"]


def assembled(captions):
    assembler = Assembler("d")
    return [turn for caption in captions for turn in assembler.add(caption, 0)] + assembler.finish()


def turns_of(*messages):
    return assembled(caption for message in messages for caption in translate("d", message))


def archive(data):
    (transcript,) = read([decode("input", data)])
    return transcript.turns


@pytest.mark.parametrize(
    ("name", "speakers", "timed"),
    [("deepgram-live.jsonl", "012", True), ("streamtext.jsonl", ["WHITLOCK", "CALDERÓN", "OKAFOR"], False)],
)
@pytest.mark.parametrize("copies", [1, 2])
def test_recorded_feeds_give_the_expected_turns(name, speakers, timed, copies):
    lines = (SAMPLES / name).read_bytes().splitlines(keepends=True)
    assert [(turn.speaker, turn.text, turn.start) for turn in archive(b"".join(line * copies for line in lines))] == [
        (speakers[NAMES.index(turn["speaker"])], turn["text"], turn["start"] if timed else None)
        for turn in json.loads((SAMPLES / "expected.json").read_bytes())
    ]


def test_deepgram_live_equals_the_same_recording_sent_whole():
    live = turns_of(*map(json.loads, (SAMPLES / "deepgram-live.jsonl").read_bytes().splitlines()))
    whole = archive((SAMPLES / "deepgram-prerecorded.json").read_bytes())
    assert [turn.model_dump(include={*whole[0].model_dump()}) for turn in live] == [t.model_dump() for t in whole]


def deepgram(transcript, start, **fields):
    channel = {"alternatives": [{"transcript": transcript}]}
    return {"type": "Results", "start": start, "duration": 1, "is_final": True, "channel": channel, **fields}


def test_a_recorded_feed_with_no_speakers_is_cut_into_passages():
    lines = [json.dumps(deepgram(f"This is sentence number {n}.", n)) for n in range(100)]
    turns = archive("\n".join(lines).encode())
    assert all(40 <= len(turn.text.split()) <= 120 for turn in turns)
    assert sum(len(turn.text.split()) for turn in turns) == 500


def test_a_broken_message_in_a_recording_is_told_with_its_line():
    with pytest.raises(InputError, match="input, line 2: lastPosition"):
        archive(b'{"lastPosition": 1, "i": []}\n{"lastPosition": "soon"}\n')


def test_deepgram_channels_are_speakers_with_their_own_interim_results():
    turns = turns_of(deepgram("Yes", 0, channel_index=[0, 2], is_final=False), deepgram("No.", 0, channel_index=[1, 2]))
    assert [(turn.speaker, turn.text) for turn in turns] == [("channel 1", "No."), ("channel 0", "Yes")]


def test_an_empty_final_result_withdraws_the_interim_one():
    assert turns_of(deepgram("um", 0, is_final=False), deepgram("", 0)) == []


def segment(start, text, **fields):
    return {"start": f"{start:.3f}", "end": f"{start + 1:.3f}", "text": text, **fields}


@pytest.mark.parametrize("flags", [True, False])
def test_whisper_live_windows(flags):
    spoken = [" No.", " No.", " That figure", " is wrong."]
    done, open_ = ({"completed": True}, {"completed": False}) if flags else ({}, {})
    windows = [
        {
            "uid": "u",
            "segments": [
                *(segment(n, spoken[n], **done) for n in range(max(last - 2, 0), last)),
                segment(last, text, **open_),
            ],
        }
        for last in range(4)
        for text in (" Um", spoken[last])
    ]
    (turn,) = turns_of({"uid": "u", "message": "SERVER_READY"}, *windows)
    assert (turn.text, turn.start, turn.end, turn.time_at(8)) == ("No. No. That figure is wrong.", 0, 4, 2)
    assert [caption.final for caption in unsent(translate("d", windows[5]), translate("d", windows[4]))] == [False]


def test_whisper_live_words_keep_their_spacing_and_times():
    words = [{"word": word, "start": f"{n}.000"} for n, word in enumerate([" At", " 10", ":30."])]
    (turn,) = turns_of({"segments": [segment(0, " At 10:30.", completed=True, speaker="SPEAKER_00", words=words)]})
    assert (turn.speaker, turn.text, turn.time_at(3)) == ("SPEAKER_00", "At 10:30.", 1)


def test_a_streamtext_backlog_is_sent_in_parts_and_only_the_last_moves_the_position():
    captions = translate("d", {"lastPosition": 9, "i": [{"d": "a+b%20"}] * 11_000})
    assert [caption.position for caption in captions] == [None, None, "9"]
    assert " ".join(turn.text for turn in assembled(captions)).split() == ["a+b"] * 11_000


def test_zoom_line_breaks():
    bodies = ["I'M SENDING ", "SEVERAL CAPTIONS.\\n", "AND\r\nMORE."]
    (turn,) = assembled(zoom.caption("d", body, seq) for seq, body in enumerate(bodies, 1))
    assert turn.text == "I'M SENDING SEVERAL CAPTIONS. AND MORE."


def test_youtube_cues():
    bodies = [
        "2026-03-04T01:00:00.000 region:reg1#cue1\r\n>> ANA: Roads &amp;<br>transit\r\n"
        "2026-03-04T01:00:01.500\r\ncost\r\n",
        "",
        "2026-03-04T01:00:02.000\n\n",
        "2026-03-04T01:00:03.000Z\n<br>< 2 percent.<br>\n",
    ]
    (turn,) = assembled(youtube.caption("d", body, seq) for seq, body in enumerate(bodies, 1))
    assert (turn.speaker, turn.text) == ("ANA", "Roads & transit cost < 2 percent.")
    assert turn.times == ((0, 3600), (16, 3601.5), (21, 3603))
    assert youtube.receipt(datetime.fromisoformat("2026-03-04T02:00:06.873+01:00")) == "2026-03-04T01:00:06.873"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("Hello", "line 1: 'Hello' stands where a time stamp"),
        ("2026-01-01T00:00:00\nHi\n2026-13-01T00:00:00\n", "line 3"),
    ],
)
def test_youtube_faults(body, reason):
    with pytest.raises(InputError, match=reason):
        youtube.caption("d", body, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"text": "cut', "broken JSON"),
        ("[" * 5000, "broken JSON"),
        ('{"text": "\\ud800"}', "broken JSON"),
        ('{"text": "a", "start": NaN}', "broken JSON"),
        ('["a"]', "must be an object"),
        ('{"txt": "a"}', 'it has no "text"'),
        ('{"text": null}', "text: Input should be a valid string"),
        ('{"text": "a", "start": -1}', "start: Input should be greater"),
        ('{"text": "a", "debate": "other"}', "is not d"),
        ('{"type": "Results"}', "channel: Field required"),
        ('{"segments": [{"text": "a", "start": "soon"}]}', "segments.0.start"),
        ('{"segments": [{"text": "a", "start": "inf"}]}', "start"),
    ],
)
def test_a_malformed_message_has_a_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse("d", text)


VALID = [
    {"text": "a", "speaker": "b", "final": True, "start": 1, "seq": 1, "words": [{"text": "a", "end": 2}]},
    json.loads((SAMPLES / "deepgram-live.jsonl").read_bytes().splitlines()[2]),
    {"uid": "u", "segments": [segment(0, "a", completed=False, words=[{"word": "a"}]), segment(1, "b")]},
    {"lastPosition": 4, "i": [{"format": "basic", "d": "%3E%3E%20A%3A%08"}]},
]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=10),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def damaged(value, data):
    if not isinstance(value, dict | list) or not data.draw(st.integers(0, 5)):
        return data.draw(values)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = damaged(value[key], data)
    return copy


@pytest.mark.parametrize("message", VALID)
@given(data=st.data())
def test_a_damaged_message_is_read_or_refused(message, data):
    with suppress(InputError):
        captions = parse("d", json.dumps(damaged(message, data)))
        assert [type(caption).model_validate_json(caption.model_dump_json()) for caption in captions] == captions
        assembled(captions)


@pytest.mark.parametrize("protocol", [zoom, youtube])
@given(
    st.lists(st.sampled_from(["2026-03-04T", "01:00:00.000", "\n", "<br>", " region:", "&#0;"]) | st.text(max_size=4))
)
def test_any_posted_body_is_read_or_refused(protocol, pieces):
    with suppress(InputError), explained():
        assembled([protocol.caption("d", "".join(pieces), 1)])
