"""Plain text: a line a paragraph or hard-wrapped, with or without blank lines, and paged by form feeds or not."""

from itertools import pairwise

from .blocks import Block, Line, single_spaced
from .pages import run_together
from .wording import LETTERED, is_closed, opens_clause
from .wrapping import unwrap

# The lines at each end of a page that may be its header or footer.
_EDGE = 2


def read(text: str) -> list[Block]:
    pages = [[single_spaced(line) for line in page.splitlines()] for page in text.split("\f")]
    width = _width([line for page in pages for line in page if line])
    return unwrap(run_together([_lines(page, width, len(pages) > 1) for page in pages]))


def _width(lines: list[str]) -> int | None:
    """The column at which the text is wrapped, if it is. Wrapping leaves long lines that end in mid-sentence."""
    unfinished = sorted(
        len(line)
        for line, following in pairwise(lines)
        if len(line) > 25 and not (is_closed(line) or LETTERED.match(following) or opens_clause(following))
    )
    if not unfinished:
        return None
    width = unfinished[len(unfinished) * 9 // 10]
    overlong = sum(len(line) > 1.4 * width for line in lines)
    return width if overlong <= len(lines) / 20 and len(unfinished) >= len(lines) / 10 else None


def _lines(page: list[str], width: int | None, paged: bool) -> list[Line]:
    filled = [(text, not before) for before, text in zip(["", *page], page, strict=False) if text]
    lines = []
    for index, (text, spaced) in enumerate(filled):
        edge = index if index < _EDGE else index - len(filled) if len(filled) - index <= _EDGE else None
        room = max(0, 1 - len(text) / width) if width else 1
        lines.append(Line(text, spaced, room, edge=edge if paged else None))
    return lines
