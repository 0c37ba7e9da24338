"""Deepgram's answer for a recording. Its paragraphs and utterances only repeat the words, and are not read."""

from collections.abc import Iterator

from ...schemas.spans import Frozen
from .deepgram_words import Channel
from .fragments import Fragment, interleave
from .source import Source


class _Results(Frozen):
    channels: tuple[Channel, ...]


class _Response(Frozen):
    results: _Results


def recognises(source: Source) -> bool:
    results = source.head.get("results")
    return isinstance(results, dict) and "channels" in results


def read(source: Source) -> Iterator[Fragment]:
    for response in source.documents(_Response):
        yield from interleave([channel.fragments() for channel in response.results.channels])
