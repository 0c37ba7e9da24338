"""The JSON of speech recognisers, in the layouts that the sample files do not show."""

import json

import pytest


def item(content, start=None, **more):
    times = {} if start is None else {"start_time": str(start), "end_time": str(start + 0.5)}
    return {
        "type": "pronunciation" if times else "punctuation",
        "alternatives": [{"content": content}],
        **times,
        **more,
    }


def amazon(items, **more):
    return {"results": {"transcripts": [], "items": items, **more}}


def channel(*words):
    return {"alternatives": [{"words": [{"word": word, "start": at, "end": at + 0.2} for word, at in words]}]}


ITEMS = [item("Yes", 1), item("."), item("No", 2), item(".")]
LABELS = [{"start_time": "1.0", "speaker_label": "spk_0"}, {"start_time": "2.0", "speaker_label": "spk_1"}]
UNNAMED = [("", "Yes. No.", 1)]
NAMED = [("spk_0", "Yes.", 1), ("spk_1", "No.", 2)]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (
            {"text": " Yes. No.", "segments": [{"start": 1, "end": 2, "text": " Yes."}, {"start": 2, "text": " No."}]},
            UNNAMED,
        ),
        ({"transcription": [{"offsets": {"from": 1000, "to": 2000}, "text": " Yes. No."}]}, UNNAMED),
        ({"text": "Yes. No.", "chunks": [{"timestamp": [1, None], "text": " Yes. No."}]}, UNNAMED),
        (amazon(ITEMS), UNNAMED),
        (amazon(ITEMS, speaker_labels={"segments": [label | {"items": [label]} for label in LABELS]}), NAMED),
        (amazon([item("Yes.", 1, speaker_label="spk_0"), item("No.", 2, speaker_label="spk_1")]), NAMED),
        (
            amazon(ITEMS, channel_labels={"channels": [{"items": ITEMS[2:]}, {"items": ITEMS[:2]}]}),
            [("channel 1", "Yes.", 1), ("channel 0", "No.", 2)],
        ),
        ({"results": {"channels": [channel(("Yes.", 1), ("No.", 2))]}}, UNNAMED),
        (
            {"results": {"channels": [channel(("We", 1), ("can.", 1.4)), channel(("No.", 1.2))]}},
            [("channel 0", "We can.", 1), ("channel 1", "No.", 1.2)],
        ),
        ({"audio_url": "", "utterances": None, "words": [{"text": "Yes. No.", "start": 1000, "end": 2000}]}, UNNAMED),
    ],
)
def test_layouts(document, expected, turns):
    assert [(turn.speaker, turn.text, turn.start) for turn in turns(json.dumps(document, indent=1))] == expected


def test_a_failed_job_is_refused_with_its_error(fault):
    assert "no audio" in fault('{"audio_url": "", "status": "error", "error": "no audio"}')


def test_a_broken_segment_is_refused_with_its_line(fault):
    message = fault('{"segments": [\n{"start": 1, "text": "{Yes}"},\n{"start": "soon", "text": "No."}]}')
    assert message.startswith("input, line 3: segments.1.start")
