"""Whisper's JSON, with WhisperX's words and speakers where it has them, and whisper.cpp's."""

from collections.abc import Iterator

from pydantic import AliasChoices, AliasPath, ConfigDict, Field

from ...schemas.spans import Frozen
from .columns import find_columns
from .fragments import Fragment, single_spaced
from .source import Source


def _time(name: str, index: int) -> float | None:
    # Hugging Face's pipeline writes `timestamp: [start, end]`.
    return Field(default=None, validation_alias=AliasChoices(name, AliasPath("timestamp", index)))


class _Word(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(validation_alias=AliasChoices("word", "text"))
    start: float | None = _time("start", 0)
    end: float | None = _time("end", 1)
    speaker: str | None = None


class _Segment(_Word):
    words: tuple[_Word, ...] | None = None
    # whisper.cpp's times, in milliseconds.
    offsets: dict[str, float] = Field(default_factory=dict)


class _Result(Frozen):
    segments: tuple[_Segment, ...] = Field(validation_alias=AliasChoices("segments", "chunks", "transcription"))


def recognises(source: Source) -> bool:
    """Other programs have `segments` too, under other field names."""
    lists = [source.head.get(key) for key in ("segments", "chunks", "transcription")]
    first = next((found[0] for found in lists if isinstance(found, list) and found), None)
    if not isinstance(first, dict) or "text" not in first or source.debate_column:
        return False
    if find_columns(tuple(first)).speaker not in (None, "speaker"):
        return False
    return type(first.get("start")) in (int, float) or "offsets" in first or isinstance(first.get("timestamp"), list)


def read(source: Source) -> Iterator[Fragment]:
    for result in source.documents(_Result):
        for segment in result.segments:
            yield _fragment(segment)


def _fragment(segment: _Segment) -> Fragment:
    """The segment's speaker and text decide: words flicker between speakers, and some have no time or are missing."""
    text = single_spaced(segment.text)
    times, at = [], 0
    for word in segment.words or ():
        spelling = word.text.strip()
        found = text.find(spelling, at, at + len(spelling) + 100) if spelling else -1
        if found >= 0:
            at = found + len(spelling)
            if word.start is not None:
                times.append((found, word.start))
    speaker = segment.speaker or next((word.speaker for word in segment.words or () if word.speaker), None)
    if {"from", "to"} <= segment.offsets.keys():
        return Fragment(text, speaker, segment.offsets["from"] / 1000, segment.offsets["to"] / 1000)
    return Fragment(text, speaker, segment.start, segment.end, tuple(times))
