"""Deepgram's live results, saved one a line."""

from collections.abc import Iterator

from .fragments import Fragment
from .source import Source


def recognises(source: Source) -> bool:
    from ..live import deepgram  # not above, since the live feeds import this package

    return deepgram.recognises(source.head)


def read(source: Source) -> Iterator[Fragment]:
    from ..live.recorded import fragments

    return fragments(source)
