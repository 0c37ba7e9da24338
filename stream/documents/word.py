"""Word documents. Headers, footers and footnotes are in other parts of the file, and are left there."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from ...schemas.errors import InputError
from . import limits
from .blocks import Line, single_spaced
from .word_numbering import Numbering

# Deleted words have a tag of their own, so tracked changes read as accepted. Text boxes stand outside the text.
_SHOWN = "[not(ancestor::w:txbxContent or ancestor::w:moveFrom or ancestor::w:del)]"
_PIECES = (
    f".//w:r{_SHOWN}[not(w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]"
    "/*[self::w:t or self::w:tab or self::w:br or self::w:cr or self::w:noBreakHyphen]"
)


def read(data: bytes) -> Iterator[Line]:
    import docx

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check(sum(part.file_size for part in archive.infolist()), limits.MAX_UNPACKED_BYTES, "bytes unpacked")
        if not any(name.startswith("word/") for name in archive.namelist()):
            raise InputError("an archive, but not a Word document; save it as DOCX, PDF or text")
    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: style for style in document.styles}
    numbering = Numbering(document)
    paragraphs = [found for found in document.element.body.iter("{*}p") if found.xpath(f"self::*{_SHOWN}")]
    limits.check(len(paragraphs), limits.MAX_LINES, "lines")
    for paragraph in paragraphs:
        lineage = _lineage(styles.get(paragraph.style))
        heading = any((style.name or "").lower().startswith(("heading", "title")) for style in lineage)
        words = "".join(map(str, paragraph.xpath(_PIECES)))
        if words.strip():
            label = numbering.label([paragraph, *(style.element for style in lineage)])
            filled = filter(None, map(single_spaced, f"{label} {words.strip()}".split("\n")))
            yield from (Line(line, not index, room=0.5, heading=heading) for index, line in enumerate(filled))


def _lineage(style: Any) -> list[Any]:
    """A style and those that it is based on. A damaged file can make a loop of them."""
    found: list[Any] = []
    while style is not None and len(found) < 10:
        found.append(style)
        style = getattr(style, "base_style", None)
    return found
