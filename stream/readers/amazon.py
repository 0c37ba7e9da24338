"""Amazon Transcribe's result. Older ones name speakers only in a separate list, by each word's start time."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from ...schemas.spans import Frozen
from .fragments import Fragment, interleave
from .source import Source


class _Alternative(Frozen):
    content: str


class _Item(Frozen):
    type: str = "pronunciation"
    alternatives: tuple[_Alternative, ...] = Field(min_length=1)
    start_time: float | None = None
    end_time: float | None = None
    speaker_label: str | None = None


class _Label(Frozen):
    start_time: float
    speaker_label: str


class _Segment(_Label):
    items: tuple[_Label, ...] | None = None


class _Speakers(Frozen):
    segments: tuple[_Segment, ...] = ()


class _Channel(Frozen):
    items: tuple[_Item, ...]


class _Channels(Frozen):
    channels: tuple[_Channel, ...] = ()


class _Results(_Channel):
    speaker_labels: _Speakers | None = None
    channel_labels: _Channels | None = None


class _Job(Frozen):
    results: _Results


def recognises(source: Source) -> bool:
    results = source.head.get("results")
    return isinstance(results, dict) and "items" in results and bool(results.keys() & {"transcripts", "speaker_labels"})


def read(source: Source) -> Iterator[Fragment]:
    for job in source.documents(_Job):
        results = job.results
        segments = results.speaker_labels.segments if results.speaker_labels else ()
        labels = [label for segment in segments for label in ([segment] if segment.items is None else segment.items)]
        labels.sort(key=lambda label: label.start_time)
        channels = results.channel_labels.channels if results.channel_labels and not labels else ()
        yield from interleave([_words(channel, labels) for channel in channels or [results]])


def _words(channel: _Channel, labels: list[_Label]) -> list[Fragment]:
    words: list[Fragment] = []
    for item in channel.items:
        text = item.alternatives[0].content
        if item.type == "punctuation" and words:
            words[-1] = replace(words[-1], text=words[-1].text + text)
            continue
        speaker = item.speaker_label
        if not speaker and labels and item.start_time is not None:
            after = bisect_right(labels, item.start_time, key=lambda label: label.start_time)
            speaker = labels[max(after - 1, 0)].speaker_label
        words.append(Fragment(text, speaker or None, item.start_time, item.end_time))
    return words
