"""Takes notes on a debate's turns, in the order that they come."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...schemas.messages import Analysis, TaggedTurn, span_id
from ...schemas.notes import Notes, Relation
from ...schemas.side_stream import Noted
from ..mentions import analyse
from .cues import Cued, cued
from .pairs import TURNS_BACK
from .referents import Referents
from .relating import load
from .repeats import Statements
from .sentences import Sentences

# How many earlier debates are searched for repeats.
ARCHIVED_DEBATES = 24


class NoteTaker:
    def __init__(self, archive: Sequence[Statements] = ()) -> None:
        self.statements, self._archive = Statements(), archive
        self._referents, self._sentences = Referents(), Sentences()
        self._recent: deque[tuple[int, Cued]] = deque(maxlen=1 + TURNS_BACK)

    def note(self, turn: TaggedTurn, *, relate: bool = True) -> Notes:
        """Without `relate`, which is most of the work, it only catches up with a turn that has its notes."""
        self._recent.append((turn.turn, cued(turn.speaker, turn.text, turn.arguments)))
        return Notes(
            debate=turn.debate,
            turn=turn.turn,
            sentences=tuple(self._sentences.of(turn)),
            relations=tuple(self._relations(turn.debate)) if relate else (),
            references=tuple(self._referents.of(turn)),
            repeats=tuple(self.statements.add(turn, self._archive if relate else None)),
        )

    def catch_up(self, turns: Iterable[TaggedTurn]) -> None:
        """With turns that have their notes. The first record of each counts."""
        for turn in turns:
            if turn.turn not in self.statements.turns:
                self.note(turn, relate=False)

    def _relations(self, debate: str) -> Iterator[Relation]:
        def name(back: int, index: int) -> str:
            number, turn = self._recent[-1 - back]
            return span_id(debate, number, "argument", turn.spans[index])

        for (source, back, target), attacks, confidence in load().links([turn for _, turn in self._recent]):
            ends = {"source": name(0, source), "target": name(back, target)}
            yield Relation(**ends, label="attack" if attacks else "support", confidence=confidence)


def with_notes(turns: Iterable[Noted]) -> Iterator[Noted]:
    """Works out what any of them lacks. A debate's turns are together, and its repeats may be of those before it."""
    archive: deque[Statements] = deque(maxlen=ARCHIVED_DEBATES)
    for _, debate in groupby(turns, lambda each: each.turn.debate):
        taker, passed = NoteTaker(tuple(archive)), list[TaggedTurn]()
        for each in debate:
            analysis = each.analysis
            if not any(isinstance(record, Analysis) for record in analysis):
                analysis += (analyse(each.turn),)
            if each.notes:
                passed.append(each.turn)
            else:
                taker.catch_up(passed)
                analysis, passed = (*analysis, taker.note(each.turn)), []
            yield Noted(each.turn, analysis)
        archive.appendleft(taker.statements)
