"""Lines back into blocks: where a line ends only because it was full, and where a word was hyphenated."""

import re
from collections.abc import Sequence
from itertools import pairwise

from . import limits
from .blocks import Block, Line
from .wording import AUTHOR, MARKER, NUMBERED, ORGAN, is_closed, is_enacting, opens_clause

_HYPHENS = "-\u2010\u00ad"
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_PREFIXES = {"all", "anti", "cross", "ex", "full", "high", "long", "low", "non", "self", "short", "sous", "well"}


def unwrap(lines: Sequence[Line]) -> list[Block]:
    limits.check(len(lines), limits.MAX_LINES, "lines")
    limits.check(sum(len(line.text) for line in lines), limits.MAX_CHARACTERS, "characters")
    words = _whole_words(lines)
    groups = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if _starts_block(before, line):
            groups.append([])
        groups[-1].append(line)
    return [Block(_joined(group, words), None, group[0].heading, group[0].after_break) for group in groups]


def _starts_block(before: Line, line: Line) -> bool:
    if line.starts or line.heading != before.heading:
        return True
    if line.heading or _is_cut(before.text):
        return False
    closed, lower = is_closed(before.text), line.text[0].islower()
    if MARKER.match(line.text):
        # "(b)" and "12." also come up inside sentences, and so at the start of a line now and then.
        return (closed and not re.search(r"\b(paras?|art|No|Mr|MM)\.$", before.text[-7:])) or (
            before.room > 0.25 or (NUMBERED.match(line.text) is not None and opens_clause(line.text))
        )
    if closed and line.text.startswith(("That ", "Que ", "Qu'", "Qu’")) and not before.text.endswith("."):
        return True
    if opens_clause(line.text) and (not lower or line.text.startswith(("whereas", "considérant", "having regard"))):
        after_sentence = before.text.endswith(".") and before.room < 0.05 and not is_enacting(line.text)
        if closed and not (after_sentence and not line.text.lower().startswith("whereas")):
            return True
    if not lower and (AUTHOR.match(line.text) or (before.text.isupper() and ORGAN.match(line.text))):
        return True
    # Would the line's first word have fitted on the line before? Letters differ in width, so leave a margin.
    needed = (len(line.text.split(" ", 1)[0]) + 1) * (1 - before.room) / len(before.text)
    spare = before.room - needed
    return spare > (0.3 if lower else 0.06) if closed else spare > 0.2 and not lower


def _is_cut(text: str) -> bool:
    return text[-1] in _HYPHENS and text[-2:-1].isalnum()


def _whole_words(lines: Sequence[Line]) -> set[str]:
    words: set[str] = set()
    cut = False
    for line in lines:
        found = _WORD.findall(line.text.lower())[cut:]
        cut = _is_cut(line.text)
        words.update(found[:-1] if cut else found)
    return words


def _joined(lines: Sequence[Line], words: set[str]) -> str:
    parts = []
    for line, following in pairwise(lines):
        if not _is_cut(line.text):
            parts.append(line.text + " ")
        else:
            parts.append(line.text[:-1] + _hyphen(line.text, following.text, words))
    return ("".join(parts) + lines[-1].text).replace("\u00ad", "")


def _hyphen(text: str, following: str, words: set[str]) -> str:
    """What stays of a hyphen at a line's end. The document's other words are the dictionary."""
    heads, tail = _WORD.findall(text[-40:-1].lower()), _WORD.match(following.lower())
    if text.endswith("\u00ad"):
        return ""
    if not heads or not tail or not text[-2].isalpha():
        return "-"
    head = heads[-1]
    if head + tail[0] in words:
        return ""
    if tail[0] in ("and", "or", "et", "ou"):
        return "- "
    compound = f"{head}-{tail[0]}" in words or head in _PREFIXES or following[0].isupper() > text[-2].isupper()
    return "-" if compound or any(len(part) > 4 and part in words for part in (head, tail[0])) else ""
