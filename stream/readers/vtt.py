"""WebVTT: voice tags (Teams), `Name:` in every cue (Zoom), and rolling captions with word times (YouTube)."""

import re
from collections.abc import Iterator

from .cues import read_cues
from .fragments import Fragment
from .source import Source

_HEADER = re.compile(r"\s*WEBVTT", re.IGNORECASE)
_TIMING = re.compile(r"^ ?[\d:]{3,14}\.\d{1,3} *--> *[\d:.]+( +[a-z]+:\S+)* *$", re.MULTILINE)


def recognises(source: Source) -> bool:
    return bool(_HEADER.match(source.text) or _TIMING.search(source.text, 0, 2000))


def read(source: Source) -> Iterator[Fragment]:
    return read_cues(source, "vtt", header="WEBVTT\n\n")
