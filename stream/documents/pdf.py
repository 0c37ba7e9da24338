"""Text PDFs: which rows are the text, and what their spacing says about paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...schemas.errors import InputError
from .blocks import Line
from .pages import run_together
from .pdf_rows import Page, Row, read_pages
from .wording import MARKER, is_closed, opens_clause

# The share of a page's height, at top and bottom, in which headers and footers stand.
_MARGIN = 0.12


def read(data: bytes) -> list[Line]:
    pages = list(read_pages(data))
    # A scan may carry a typed stamp or page number.
    scanned = [n for n, page in enumerate(pages, 1) if page.pictured and sum(len(row.text) for row in page.rows) < 60]
    if len(scanned) == len(pages) or not any(page.rows for page in pages):
        raise InputError("a scanned PDF, with no text in it; run OCR on it first, or give the text")
    if scanned:
        raise InputError(f"page {scanned[0]} is a scanned picture, with no text in it; run OCR on it, or take it out")
    sizes: Counter[float] = Counter()
    for page in pages:
        for row in page.rows:
            sizes[round(row.size, 1)] += len(row.text)
    size = sizes.most_common(1)[0][0]
    pitch = _pitch(pages, size)
    return run_together([list(_lines(page, size, pitch, number)) for number, page in enumerate(pages)])


def _pitch(pages: Sequence[Page], size: float) -> float:
    """The distance between the lines of one paragraph, taken where a sentence plainly runs on."""
    steps = sorted(
        row.baseline - before.baseline
        for page in pages
        for before, row in pairwise(page.rows)
        if row.text[0].islower() and not is_closed(before.text) and row.baseline > before.baseline
    )
    return steps[len(steps) // 2] if steps else 1.3 * size


def _lines(page: Page, size: float, pitch: float, number: int) -> Iterator[Line]:
    rows = _text_rows(page, size, pitch, first=number == 0)
    for index, row in enumerate(rows):
        before = rows[index - 1] if index else None
        heading = row.size > 1.12 * size
        # The column is as wide as the rows near by that share its side of the page.
        near = [
            each for each in rows[max(0, index - 12) : index + 12] if each.left < row.right and row.left < each.right
        ]
        left, right = min((each.left for each in near), default=0), max((each.right for each in near), default=0)
        spaced = before is None or row.baseline - before.baseline > 1.2 * pitch * max(1, row.size / size)
        indented = before is not None and is_closed(before.text) and _is_indented(rows[index - 1 : index + 2], size)
        edge = round(row.baseline / 4) if _in_margin(row, page) else None
        room = max(0, right - row.right) / max(1, right - left)
        yield Line(row.text, spaced or indented, room, heading, edge=edge)


def _is_indented(rows: Sequence[Row], size: float) -> bool:
    """Whether the middle one of three rows is the indented first line of a paragraph."""
    before, row, after = rows[0], rows[1], rows[-1]
    return row.text[0].isupper() and size < row.left - max(before.left, after.left) < 8 * size


def _text_rows(page: Page, size: float, pitch: float, first: bool) -> list[Row]:
    """Without footnotes, and without the headers and footers that show as such on a single page."""
    small = {row for row in page.rows if row.size <= 0.93 * size}
    bottom = max((row.baseline for row in page.rows if row not in small and not _in_margin(row, page)), default=0)
    notes = (row.baseline for row in small if row.baseline > bottom and re.match(r"[\d*†]+ ?[^\d.)]", row.text))
    notes_from = min(notes, default=page.height)
    baselines = sorted({round(row.baseline) for row in page.rows})
    # What stands apart at the top of the first page is the title.
    ends = [baselines[:2], baselines[:-3:-1]][first:]
    apart = {end[0] for end in ends if len(end) > 1 and abs(end[0] - end[1]) > 2.2 * pitch}

    def is_furniture(row: Row) -> bool:
        if row in small and row.baseline >= notes_from:
            return True
        if MARKER.match(row.text) or opens_clause(row.text) or row.text.endswith((",", ";", ":")):
            return False
        alone = round(row.baseline) in apart and _in_margin(row, page, 0.7 * _MARGIN) and not row.text[0].islower()
        return alone or (row in small and _in_margin(row, page))

    return [row for row in page.rows if not is_furniture(row)]


def _in_margin(row: Row, page: Page, share: float = _MARGIN) -> bool:
    return not share < row.baseline / page.height < 1 - share
