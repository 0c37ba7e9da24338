"""The same exchange in every format, and real transcripts as they were published."""

import json
import re

import pytest

NAMES = ["Dana Whitlock", "Inés Calderón", "Tom Okafor"]
SURNAMES = ["WHITLOCK", "CALDERÓN", "OKAFOR"]
SPEAKERS = {
    "plain.txt": SURNAMES,
    "rev.txt": NAMES,
    "otter.txt": NAMES,
    "voices.vtt": NAMES,
    "zoom.vtt": NAMES,
    "youtube-rolling.vtt": ["", "", ""],
    "broadcast.srt": SURNAMES,
    "excel-european.csv": NAMES,
    "turns.jsonl": NAMES,
    "expected.json": NAMES,
    "whisperx.json": ["SPEAKER_02", "SPEAKER_00", "SPEAKER_01"],
    "deepgram-prerecorded.json": ["0", "1", "2"],
    "assemblyai.json": ["A", "B", "C"],
}
SAVED = {
    "as it is": lambda text: text.encode(),
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as Windows-1252": lambda text: text.encode("cp1252"),
    "with old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "with its lines trimmed": lambda text: re.sub(r" +\n", "\n", text).encode(),
    "in a code fence": lambda text: f"```\n{text}\n```\n".encode(),
    "in a terminal's colours": lambda text: f"\x1b[32m{text}\x1b[0m\0".encode(),
    "with empty lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SPEAKERS)
def test_every_format_gives_the_expected_turns(name, saved, samples, turns):
    expected = [
        (
            SPEAKERS[name][NAMES.index(turn["speaker"])],
            turn["text"].upper() if name == "broadcast.srt" else turn["text"],
            None if name == "plain.txt" else turn["start"],
        )
        for turn in json.loads((samples / "expected.json").read_bytes())
    ]
    found = turns(SAVED[saved]((samples / name).read_text(encoding="utf-8-sig")))
    assert [(turn.speaker, turn.text, turn.start) for turn in found] == expected


@pytest.mark.parametrize(
    ("name", "words", "seconds"),
    [
        ("youtube-rolling.vtt", "scrap", 14.2),
        ("whisperx.json", "scrap", 14.2),
        ("deepgram-prerecorded.json", "scrap", 14.2),
        ("assemblyai.json", "scrap", 14.2),
        ("voices.vtt", "every route", 13.04),
        ("zoom.vtt", "Here", 13.04),
        ("broadcast.srt", "RUN EVERY", 13.36),
        ("excel-european.csv", "scrap", 10),
    ],
)
def test_a_place_in_a_turn_has_its_word_or_cue_time(name, words, seconds, samples, turns):
    turn = turns((samples / name).read_bytes())[1]
    assert turn.time_at(turn.text.index(words)) == seconds
    assert turn.time_at(0) == 10


@pytest.mark.parametrize(
    ("name", "speakers", "count", "opening"),
    [
        ("kennedy-nixon-1960-html.txt", 7, 70, "Good evening."),
        ("trump-biden-2020-rev.txt", 3, 767, "Good evening"),
        ("commons-2016-03-11-hansard.xml", 32, 307, "I beg to move"),
        ("trump-biden-2020-table.csv", 3, 769, "Good evening"),
        ("podcast-amazon-transcribe.json", 2, 8, "Today"),
    ],
)
def test_real_transcripts(name, speakers, count, opening, shared, turns):
    found = turns((shared / "transcripts" / name).read_bytes())
    assert (len({turn.speaker for turn in found}), len(found)) == (speakers, count)
    assert found[0].text.startswith(opening)
    assert not [turn for turn in found if re.search(r"\[crosstalk|Interruption|Part 2|</?p>|\ufffd|â€", turn.text)]


def test_real_captions_with_no_speakers_become_passages_with_every_word(shared, turns):
    data = (shared / "transcripts" / "trump-biden-2020-youtube.vtt").read_text(encoding="utf-8")
    found = turns(data)
    words = re.sub(r"<[^>]*>|\[\w+\]|.*-->.*", "", data.split("\n\n", 1)[1]).split()
    assert " ".join(turn.text for turn in found).split() == words
    assert all(40 <= len(turn.text.split()) <= 120 for turn in found)
    assert [turn.start for turn in found] == sorted(turn.start for turn in found)


def test_the_corpus_comes_through_unchanged(shared, said):
    data = (shared / "corpus" / "dev.jsonl").read_bytes()
    assert said(data) == [(row["speaker"], row["text"]) for row in map(json.loads, data.splitlines())]
