"""One debate's desk, as the server and the commands use it."""

from collections.abc import Iterator, Sequence

from ...schemas.actions import Action, Swap, Undo
from ...schemas.brief import Brief
from ...schemas.desk_events import ItemEvent, StandingEvent
from ...schemas.errors import Conflict
from ...schemas.messages import TaggedTurn
from ...schemas.side_stream import AnalysisRecord, Noted
from ...schemas.speech import Speech
from .checking import checked
from .edition import Edition
from .exporting import as_corrected, as_tagged
from .official import Official
from .showing import action_event, revision_event


class Desk:
    def __init__(self, debate: str) -> None:
        self._edition = Edition(debate)
        self._log = self._edition.log
        # What `changes` has yet to tell of, and the items that it has told of.
        self._turns: set[int | None] = set()
        self._actions: list[str] = []
        self._told: dict[int | None, set[str]] = {}

    @property
    def brief(self) -> Brief:
        return self._edition.brief

    @property
    def replaced_by(self) -> str | None:
        return self._log.replaced_by

    @property
    def came_from(self) -> str | None:
        return self._log.came_from

    def add_turn(self, turn: TaggedTurn) -> None:
        self._edition.add_turn(turn)
        # Its suggestions wait for its notes, which have its sentences.
        if turn.turn in self._log.corrections or self._edition.worked(turn.turn) or self._edition.notes(turn.turn):
            self._turns.add(turn.turn)

    def add_analysis(self, record: AnalysisRecord) -> None:
        self._turns |= self._edition.add_analysis(record)

    def add_action(self, action: Action) -> None:
        self._turns |= self._edition.add_action(action)
        if action.id in self._log.accepted:
            self._actions.append(action.target if isinstance(action, Undo) else action.id)

    def changes(self) -> Iterator[StandingEvent]:
        """Since it was last asked. A debate that nobody has worked on has none."""
        edition, turns, actions = self._edition, self._turns, self._actions
        self._turns, self._actions = set(), []
        if actions:
            yield edition.desk_event()
        for number in turns if self._log.accepted else ():
            if number is not None and number in edition.turns and self._log.corrections.get(number):
                reading = edition.reading(number)
                yield revision_event(reading.revision, reading.sentences, edition.retagging(number))
            yield from (items := edition.items(number))
            before, self._told[number] = self._told.get(number, set()), {it.item for it in items}
            for item in before - self._told[number]:
                yield ItemEvent(debate=edition.debate, id=f"{edition.debate}/item/{item}", item=item, status="gone")
        for name in actions:
            yield action_event(self._log.accepted[name], name in self._log.undone)

    def checked(self, action: Action) -> Action:
        return checked(self._edition, action)

    def decided(self, action: Action) -> bool:
        """Whether the log has it yet. Raises Conflict if the log has refused it."""
        if reason := self._log.refused.get(action.id):
            raise Conflict(reason)
        return action.id in self._log.accepted

    def way_back(self, action: Action) -> str | None:
        """If that undoes a swap, the debate that the work came from."""
        target = self._log.accepted.get(action.target) if isinstance(action, Undo) and action.kind == "undo" else None
        return target.source if isinstance(target, Swap) and not self.replaced_by else None

    def exported(self, original: bool) -> list[Noted]:
        if not self._edition.turns:
            return []
        return as_tagged(self._edition) if original else as_corrected(self._edition)

    def moved_to(self, debate: str, turns: Sequence[Speech]) -> tuple[list[Speech], list[Action]]:
        """The official turns with the captions' times, and the actions that bring the work to them."""
        official = Official(self._edition, turns)
        return official.timed(), list(official.moved(debate))
