"""The JAET paper's inline tags, a line a turn."""

from collections.abc import Iterable, Iterator

from ...schemas.inline import render
from ...schemas.printing import printable
from ...schemas.side_stream import Noted


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    for turn, _ in turns:
        yield f"{printable(': '.join(filter(None, [turn.speaker, render(turn.text, turn)])))}\n".encode()
