"""SubRip, from broadcasters and recognisers."""

import re
from collections.abc import Iterator

from .cues import read_cues
from .fragments import Fragment
from .source import Source

_TIMING = re.compile(r"^ ?(\d+ *\n ?[\d:,.]{5,16} *--?>|[\d:]{5,12},\d+ *-->)", re.MULTILINE)


def recognises(source: Source) -> bool:
    return _TIMING.search(source.text, 0, 2000) is not None


def read(source: Source) -> Iterator[Fragment]:
    return read_cues(source, "srt", header="1\n")
