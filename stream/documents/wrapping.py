"""Lines back into blocks: where a line ends only because it was full."""

import re
from collections.abc import Sequence
from itertools import pairwise

from . import limits
from .blocks import Block, Line
from .hyphens import Hyphens, is_cut
from .wording import AUTHOR, MARKER, NUMBERED, ORGAN, is_closed, is_enacting, opens_clause

_REFERENCE = re.compile(r"\b(?:paras?\.|art\.|No\.|Mr\.|MM\.|paragraphe?s?|articles?)$")


def unwrap(lines: Sequence[Line]) -> list[Block]:
    limits.check(len(lines), limits.MAX_LINES, "lines")
    limits.check(sum(len(line.text) for line in lines), limits.MAX_CHARACTERS, "characters")
    hyphens = Hyphens([line.text for line in lines])
    groups = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if _starts_block(before, line):
            groups.append([])
        groups[-1].append(line)
    return [
        Block(hyphens.join([line.text for line in group]), None, group[0].heading, group[0].after_break)
        for group in groups
    ]


def _starts_block(before: Line, line: Line) -> bool:
    if line.starts or line.heading != before.heading:
        return True
    if line.heading or is_cut(before.text):
        return False
    closed, lower = is_closed(before.text), line.text[0].islower()
    if MARKER.match(line.text):
        # "(b)" and "12." also come up inside sentences, and so at the start of a line now and then.
        year = re.match(r"(?:19|20)\d\d\.", line.text) and not closed
        if year or _REFERENCE.search(before.text[-12:]):
            return False
        return closed or before.room > 0.25 or bool(NUMBERED.match(line.text) and opens_clause(line.text))
    if _opens_paragraph(before, line.text, closed):
        return True
    # Would the line's first word have fitted on the line before? Letters differ in width, so leave a margin.
    needed = (len(line.text.split(" ", 1)[0]) + 1) * (1 - before.room) / len(before.text)
    spare = before.room - needed
    return spare > (0.3 if lower else 0.06) if closed else spare > 0.2 and not lower


def _opens_paragraph(before: Line, text: str, closed: bool) -> bool:
    """By its words alone. After a full stop, they may only open the paragraph's next sentence."""
    if text.startswith(("WHEREAS", "Whereas", "RESOLVED")) or (text[0].isupper() and is_enacting(text)):
        return (
            not before.text.upper().startswith(("NOW", "BE IT", "AND BE IT", "THEREFORE")) or before.text[0].islower()
        )
    if closed and not before.text.endswith("."):
        recital = text.startswith(("That ", "Que ", "Qu'", "Qu’", "whereas", "considérant", "having regard"))
        return recital or (text[0].isupper() and (opens_clause(text) or AUTHOR.match(text) is not None))
    under_title = before.starts and not closed and not opens_clause(before.text) and not MARKER.match(before.text)
    if text[0].isupper() and (under_title or before.text.isupper() or (closed and before.room > 0.05)):
        return opens_clause(text) or ORGAN.match(text) is not None
    return text[0].isupper() and AUTHOR.match(text) is not None and not closed
