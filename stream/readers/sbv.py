"""SubViewer, which YouTube and Google Meet export."""

import re
from collections.abc import Iterator

from .cues import read_cues
from .fragments import Fragment
from .source import Source


def recognises(source: Source) -> bool:
    return re.match(r"\s*\d+:\d\d:\d\d\.\d{3},\d+:\d\d:\d\d\.\d{3} *\n", source.text) is not None


def read(source: Source) -> Iterator[Fragment]:
    return read_cues(source, "sbv", header="")
