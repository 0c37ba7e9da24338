"""Every call to PDFium: a PDF's rows of text, with their place and size on the page."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...schemas.errors import InputError
from . import limits
from .blocks import single_spaced

# PDFium writes U+FFFE for a hyphen together with the line end after it, and may miss a line end after U+2010.
_ROW = re.compile(r"\S[^\r\n\ufffe\u2010]*[\ufffe\u2010]?")
_SMALL_NUMBER = re.compile(r"(?<=\D)\d{1,3}(?!\d)")


@dataclass(frozen=True)
class Row:
    """In points, from the page's top left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    height: float
    pictured: bool


def read_pages(data: bytes) -> Iterator[Page]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("the PDF needs a password; save a copy without one") from None
        raise
    limits.check(len(document), limits.MAX_PAGES, "pages")
    characters = 0
    for page in document:
        text = page.get_textpage()
        characters += text.count_chars()
        limits.check(characters, limits.MAX_CHARACTERS, "characters")
        left, bottom, right, top = page.get_bbox()
        pictures = (each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        covered = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in pictures) / ((right - left) * (top - bottom))
        yield Page(_rows(pypdfium2.raw, text, top), top - bottom, pictured=covered > 0.25)
        page.close()


def _rows(pdfium: Any, page: Any, top: float) -> list[Row]:
    def place(index: int) -> tuple[float, float, bool]:
        """A character's baseline and size, and whether it is upright."""
        x, y, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
        pdfium.FPDFText_GetCharOrigin(page, index, x, y)
        pdfium.FPDFText_GetMatrix(page, index, matrix)
        size = pdfium.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
        return top - y.value, size, abs(matrix.b) < abs(matrix.a) / 10

    # One character an index, which the call for a whole range does not promise.
    codes = (pdfium.FPDFText_GetUnicode(page, index) for index in range(page.count_chars()))
    text = "".join("\ufffe" if code == 2 else chr(code) for code in codes)
    rows: list[Row] = []
    turned = 0
    for found in _ROW.finditer(text):
        start, end = found.start(), found.start() + len(found[0].rstrip())
        inked = [index for index in range(start, end, max(1, (end - start) // 7)) if not text[index].isspace()]
        baseline, size, upright = sorted(map(place, inked), key=lambda each: each[1])[len(inked) // 2]
        words = list(text[start:end])
        for number in _SMALL_NUMBER.finditer(text, start, end):
            # A small raised number points to a footnote.
            if (mark := place(number.start()))[1] < 0.9 * size and mark[0] < baseline - 1:
                words[number.start() - start : number.end() - start] = [""] * len(number[0])
        row = Row(_plain("".join(words)), page.get_charbox(start)[0], page.get_charbox(end - 1)[2], baseline, size)
        # Watermarks and stamps run aslant.
        if row.text and upright:
            _add(rows, row)
        elif row.text:
            turned += len(row.text)
    if turned > max(200, sum(len(row.text) for row in rows)):
        raise InputError("a page is printed sideways; save it upright, or take it out")
    return rows


def _plain(text: str) -> str:
    """Ligatures as their letters, and halves of a character put together."""
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text.replace("\ufffe", "-"))
    return single_spaced(
        re.sub("[\0-\x08\x0e-\x1f]", "", text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _add(rows: list[Row], row: Row) -> None:
    """PDFium ends a row at a raised character or a wide gap, where the printed line goes on."""
    last = rows[-1] if rows else None
    if last is None or abs(last.baseline - row.baseline) > 0.6 * max(last.size, row.size) or row.left < last.right - 2:
        rows.append(row)
        return
    longer, shorter = sorted([last, row], key=lambda each: -len(each.text))
    if shorter is row and row.text.isdigit() and row.size < 0.9 * last.size:
        rows[-1] = Row(last.text, last.left, row.right, last.baseline, last.size)
    else:
        gap = " " if row.left - last.right > 0.2 * longer.size and row.text[0] not in ",." else ""
        rows[-1] = Row(last.text + gap + row.text, last.left, row.right, longer.baseline, longer.size)
