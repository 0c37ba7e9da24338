"""The table of formats."""

from collections.abc import Iterable
from typing import Protocol

from . import json_turns, text
from .fragments import Fragment
from .source import Source


class Reader(Protocol):
    """A module. It imports its library inside `read`, so that other formats do not wait for it."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Fragment]: ...


# The names that --input-format takes. The first reader to recognise a file reads it, so the loosest come last.
FORMATS: dict[str, Reader] = {
    "json": json_turns,
    "text": text,
}


def recognise(source: Source) -> str:
    for name, reader in FORMATS.items():
        if reader.recognises(source):
            return name
    raise source.fault(1, f"not a transcript in a known format; --input-format takes {', '.join(FORMATS)}")
