"""Decides whether words that the copy dropped right beside a tag belong inside its span."""

import re

from .alignment import Alignment
from .edges import CONNECTIVES
from .spans import ARGUMENTS

_MAX_DROPPED = 40  # characters; of a longer stretch, nothing says where the span began or ended
_WORD = r"[\w$%]+(?:['’.,-]\w+)*"
_OPENERS = "(?:The|An?|And|But|In|On|So|I|If|When|What|We|That|This|It|As|For|Now|Well|He|She|They|To)"
_CAPITALISED = rf"(?!{_OPENERS}\b)[A-Z0-9][\w'’-]*"


def restored(alignment: Alignment, label: str, opened: int, closed: int) -> tuple[int, int]:
    """The edges in the source of a span tagged at these offsets of the copy."""
    text, inside = alignment.text, alignment.copy[opened:closed]
    start, end = alignment.opening(opened), alignment.closing(closed)
    (earliest, _), (_, latest) = alignment.dropped(opened), alignment.dropped(closed)
    if not inside.strip():
        # The tags outlived their words.
        lost = re.search(rf"{_WORD}(?: {_WORD})*", text[earliest:latest]) if latest - earliest <= _MAX_DROPPED else None
        return (earliest + lost.start(), earliest + lost.end()) if lost else (end, end)
    if start >= end or (re.search(r"\w", inside) and not re.search(r"\w", text[start:end])):
        return end, end
    if start - earliest <= _MAX_DROPPED:
        previous = re.split(r"\W", text[max(earliest - _MAX_DROPPED, 0) : earliest])[-1]
        mid_clause = not re.fullmatch(CONNECTIVES, previous + " " * bool(previous))
        start -= _lead(label, text[earliest:start], inside[0].isspace(), mid_clause)
    if latest - end <= _MAX_DROPPED:
        end += _trail(label, text[end:latest], inside[-1].isspace(), text[latest : latest + 1].isalnum())
    return start, end


def _lead(label: str, dropped: str, spaced: bool, mid_clause: bool) -> int:
    """`spaced`: a space was left inside the tag, where a word had been."""
    if spaced:
        found = re.search(rf"{_WORD} ?\Z", dropped)
    elif label not in ARGUMENTS:
        found = re.search(rf"\b(?:{_CAPITALISED}[ -])+\Z", dropped)
    elif clause := re.search(rf"(?:\A|[.,;:?!])\s*{CONNECTIVES}(?:that )?((?:{_WORD}['’ ])*)\Z", dropped):
        return 0 if mid_clause and not dropped[: clause.start(1)].strip() else len(clause[1])
    else:
        return 0
    return len(found[0]) if found else 0


def _trail(label: str, dropped: str, spaced: bool, mid_clause: bool) -> int:
    if label in ARGUMENTS:
        found = re.match(rf"(?:['’ -]?{_WORD})++(?=[.,;:?!]{'' if mid_clause else '|$'})", dropped)
    else:
        found = re.match(rf"(?:[ -]{_CAPITALISED})+", dropped)
    found = found or (re.match(rf" ?{_WORD}", dropped) if spaced else None)
    return found.end() if found else 0
