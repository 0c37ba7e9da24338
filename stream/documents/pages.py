"""Pages into one run of lines, without their headers and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from .blocks import Line
from .clutter import is_clutter
from .wording import MARKER, opens_clause

_LINE_NUMBER = re.compile(r"(\d{1,4})(?: |$)")


def run_together(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """A header or footer is a line that several pages have in the same place, but for its numbers."""
    seen = Counter(key for page in pages for key in {_key(line) for line in page if _may_be_running(line)})
    # Left and right pages may differ.
    needed = max(2, len(pages) // 3)
    lines: list[Line] = []
    for page in map(_without_line_numbers, pages):
        kept = [line for line in page if line.edge is None or not (seen[_key(line)] >= needed or is_clutter(line.text))]
        if kept and lines:
            kept[0] = replace(kept[0], starts=kept[0].heading, after_break=True)
        lines += kept
    return lines


def _without_line_numbers(page: Sequence[Line]) -> Sequence[Line]:
    """Legislatures number each line of a draft in the margin."""
    found = [_LINE_NUMBER.match(line.text) for line in page]
    numbers = [int(each[1]) for each in found if each]
    if sum(later == earlier + 1 for earlier, later in pairwise(numbers)) < max(3, len(page) / 2):
        return page
    bare = (
        replace(line, text=line.text[each.end() :]) if each else line for line, each in zip(page, found, strict=True)
    )
    return [line for line in bare if line.text]


def _key(line: Line) -> tuple[int | None, str]:
    return line.edge, re.sub(r"\d+", "0", line.text)


def _may_be_running(line: Line) -> bool:
    text = line.text
    if line.edge is None or text.endswith((",", ";", ":")) or text[0].islower():
        return False
    return not MARKER.match(text) and not opens_clause(text)
