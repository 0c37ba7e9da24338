"""Finds whatever a model may have meant as a tag, however it was spelt."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from .spans import ARGUMENTS, ENTITIES

_LABELS = ARGUMENTS + ENTITIES
_SYNONYMS = {
    "conclusion": "claim",
    "majorclaim": "claim",
    "evidence": "premise",
    "reason": "premise",
    "name": "person",
    "people": "person",
    "title": "role",
    "politicalparty": "party",
    "country": "location",
    "gpe": "location",
    "place": "location",
    "time": "date",
    "legislation": "law",
}
_NAMES = "|".join([*_LABELS, "organisation"])
_STARTS = "|".join(sorted({name[:size] for name in _LABELS for size in range(2, len(name))}, key=len, reverse=True))
_ATTRIBUTE = r"""[ ]+[\w-]{1,30}[ ]?=[ ]?(?:"[^"<>]{0,200}"|'[^'<>]{0,200}'|[\w.-]{1,30})"""
_MARK = re.compile(
    rf"""
      (?:<|&lt;) [\s/\\]{{0,4}} (?P<whole>[A-Za-z][\w-]{{0,23}})
        (?:{_ATTRIBUTE}){{0,8}} (?:[ ]\d+)? [\s/]{{0,4}} (?:>|&gt;)
    | \[ /? (?P<square>(?i:{_NAMES})) \]
    | < /? (?P<unended>(?i:{_NAMES})|{_STARTS})
    | /? (?P<unbegun>(?i:{_NAMES})) >
    | </[a-z]?>? | <[a-z]?(?=\s*\Z)
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, eq=False)
class Mark:
    """`tagged[start:end]`. The label is empty where the name is like none of ours."""

    start: int
    end: int
    written: str
    label: str
    closing: bool
    whole: bool

    @property
    def proper(self) -> str:
        return f"</{self.label}>" if self.closing else f"<{self.label}>"


def find_marks(tagged: str) -> list[Mark]:
    marks = []
    for found in _MARK.finditer(tagged):
        start, end = found.span()
        name = found[found.lastgroup] if found.lastgroup else ""
        whole = found.lastgroup in ("whole", "square")
        closing = not {"/", "\\"}.isdisjoint(found[0].partition("=")[0])
        if not whole and not closing and tagged[end : end + 1] == " " and not tagged[start - 1 : start].strip():
            end += 1  # in `so <claim we`, a space stands for the bracket
        marks.append(Mark(start, end, found[0], _label(name), closing, whole))
    return marks


def without(tagged: str, marks: list[Mark]) -> tuple[str, list[int]]:
    """The words alone, and where in them each mark stood."""
    parts, places, done, length = [], [], 0, 0
    for mark in marks:
        parts.append(tagged[done : mark.start])
        length += mark.start - done
        places.append(length)
        done = mark.end
    return "".join(parts) + tagged[done:], places


@lru_cache(maxsize=1024)
def _label(written: str) -> str:
    name = re.sub(r"[^a-z]", "", written.lower())
    if name in _SYNONYMS:
        return _SYNONYMS[name]
    if len(name) < 2:
        return ""
    nearest = min(_LABELS, key=lambda label: (not label.startswith(name), OSA.distance(name, label)))
    near = nearest.startswith(name) or OSA.distance(name, nearest) <= (len(nearest) + 1) // 3
    return nearest if near else ""
