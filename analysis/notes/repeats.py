"""Finds the earlier statement that an argument says again, in much the same words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...schemas.messages import TaggedTurn, span_id
from ...schemas.notes import Repeat, Said
from .terms import negated, terms

_LEAST_TERMS, _LEAST_LIKENESS = 3, 0.7
# Only the latest uses of a statement's rarest words are compared, so the work does not grow with the debate.
_RAREST, _LATEST = 4, 40
_RISING = terms("raise increase rise rose grow grew more higher add expand double")
_RISING |= terms("risen grown triple gain support favor favour win won better")
_FALLING = terms("cut reduce lower fall fell drop decrease decline less fewer halve")
_FALLING |= terms("fallen dropped cutting shrink shrunk oppose against repeal lose lost worse")


class _Entry(NamedTuple):
    said: Said
    terms: frozenset[str]
    negated: bool

    def likeness(self, other: _Entry) -> float:
        """0 where the one denies the other, or turns it round, or has other figures, or where they share too little."""
        ours, theirs = self.terms - other.terms, other.terms - self.terms
        opposed = (ours & _RISING and theirs & _FALLING) or (ours & _FALLING and theirs & _RISING)
        figures = all(any(term[0].isdigit() for term in side) for side in (ours, theirs))
        shared = len(self.terms & other.terms)
        if self.negated != other.negated or opposed or figures or shared < _LEAST_TERMS + (len(ours | theirs) > 1):
            return 0
        return 2 * shared / (len(self.terms) + len(other.terms))


class Statements:
    """Those of one debate."""

    def __init__(self) -> None:
        self._uses: dict[str, list[_Entry]] = defaultdict(list)
        self.turns: set[int] = set()

    def add(self, turn: TaggedTurn, archive: Sequence[Statements] | None = None) -> list[Repeat]:
        """Given the earlier debates, returns what the turn repeats of them or of this one. Its first record counts."""
        repeats = []
        for entry in () if turn.turn in self.turns else _entries(turn):
            known = () if archive is None else (self, *archive)
            found = ((entry.likeness(other), other) for debate in known for other in debate._near(entry))
            likeness, earlier = max(found, key=lambda pair: pair[0], default=(0, entry))
            if likeness >= _LEAST_LIKENESS:
                repeats.append(Repeat(argument=entry.said.id, earlier=earlier.said, likeness=round(likeness, 2)))
            for term in entry.terms:
                self._uses[term].append(entry)
        self.turns.add(turn.turn)
        return repeats

    def _near(self, entry: _Entry) -> Iterator[_Entry]:
        known = sorted((len(uses), term) for term in entry.terms if (uses := self._uses.get(term)))
        # Too few of its words were ever said here for any statement to be like it.
        if 2 * len(known) >= _LEAST_LIKENESS * (len(known) + len(entry.terms)):
            for _, term in known[:_RAREST]:
                yield from self._uses[term][: -_LATEST - 1 : -1]


def _entries(turn: TaggedTurn) -> Iterator[_Entry]:
    for span in turn.arguments:
        text = turn.text[span.start : span.end]
        if len(telling := terms(text)) >= _LEAST_TERMS:
            name, time = span_id(turn.debate, turn.turn, "argument", span), turn.spoken_at(span.start)
            said = Said(id=name, debate=turn.debate, turn=turn.turn, speaker=turn.speaker, time=time, text=text)
            yield _Entry(said, telling, negated(text))
