"""A turn's sentences, each with its worth to a checker and the context that a quotation of it needs."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...schemas.messages import TaggedTurn
from ...schemas.notes import Sentence
from ...schemas.sentences import pieces, sentence_starts
from ...schemas.spans import Span
from .worth import reasons, worth

# In characters. Captions may have no punctuation at all.
_LONGEST = 600
_MOST_CONTEXT = 3
_PERSONAL = re.compile(r"\b(?:he|him|his|she|her)\b", re.IGNORECASE)
# These point back only from near the start of a sentence. `That` must be its subject, and not a conjunction.
_OTHER = re.compile(
    r"\W*(?:(?:and|but|so|well|now|because|yes|no)\W+)*(?:that|this|those|these|(?:\w+\W+){0,4}?(?:it|they|them|their))\b",
    re.IGNORECASE,
)


class _Seen(NamedTuple):
    id: str
    has_person: bool
    leans_back: bool


class Sentences:
    def __init__(self) -> None:
        self._recent: deque[_Seen] = deque(maxlen=_MOST_CONTEXT)

    def of(self, turn: TaggedTurn) -> Iterator[Sentence]:
        text, starts = turn.text, [entity.start for entity in turn.entities]
        for start, end in _bounds(text):
            entities = turn.entities[bisect_left(starts, start) : bisect_left(starts, end)]
            name, found = f"{turn.debate}/{turn.turn}/sentence/{start}", reasons(text, start, end, entities)
            yield Sentence(
                id=name,
                start=start,
                end=end,
                time=turn.spoken_at(start),
                worth=worth(text, start, end, found),
                reasons=tuple(found),
                context=self._context(name, text, start, end, entities),
            )

    def _context(self, name: str, text: str, start: int, end: int, entities: Sequence[Span]) -> tuple[str, ...]:
        """Back to a sentence that names a person, for `he` and `she`; for the rest, to one that stands by itself."""
        people = [entity for entity in entities if entity.label in ("person", "role")]
        personal = _PERSONAL.search(text, start, people[0].start if people else end)
        leans_back, needed = bool(personal or _OTHER.match(text, start, end)), []
        for earlier in reversed(self._recent) if leans_back else ():
            needed.append(earlier.id)
            if earlier.has_person if personal else not earlier.leans_back:
                break
        self._recent.append(_Seen(name, bool(people), leans_back))
        return tuple(reversed(needed))


def _bounds(text: str) -> Iterator[tuple[int, int]]:
    for start, end in pairwise([len(text) - len(text.lstrip()), *sentence_starts(text), len(text)]):
        if sentence := text[start:end].rstrip():
            yield from ((start + first, start + last) for first, last in pieces(sentence, _LONGEST))
