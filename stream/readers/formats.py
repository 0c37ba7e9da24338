"""The table of formats."""

from collections.abc import Iterable
from typing import Protocol

from . import (
    amazon,
    assemblyai,
    deepgram,
    deepgram_live,
    hansard,
    json_turns,
    sbv,
    srt,
    streamtext,
    table,
    text,
    vtt,
    web_page,
    whisper,
)
from .fragments import Fragment
from .source import Source


class Reader(Protocol):
    """A module. It imports its library inside `read`, so that other formats do not wait for it."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterable[Fragment]: ...


# The names that --input-format takes. The first reader to recognise a file reads it, so the loosest come last.
FORMATS: dict[str, Reader] = {
    "deepgram": deepgram,
    "deepgram-live": deepgram_live,
    "streamtext": streamtext,
    "amazon": amazon,
    "assemblyai": assemblyai,
    "whisper": whisper,
    "json": json_turns,
    "hansard": hansard,
    "html": web_page,
    "vtt": vtt,
    "srt": srt,
    "sbv": sbv,
    "csv": table,
    "text": text,
}


def recognise(source: Source) -> str:
    for name, reader in FORMATS.items():
        if reader.recognises(source):
            return name
    raise source.fault(1, f"not a transcript in a known format; --input-format takes {', '.join(FORMATS)}")
