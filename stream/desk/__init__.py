"""A desk's work in Kafka. What the actions mean is the affair of the `Desk` that the caller supplies."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from ...schemas.actions import Action
from ...schemas.brief import Brief
from ...schemas.desk_events import StandingEvent
from ...schemas.messages import TaggedTurn
from ...schemas.side_stream import AnalysisRecord, Noted
from ...schemas.speech import Speech


class Desk(Protocol):
    @property
    def brief(self) -> Brief: ...

    @property
    def replaced_by(self) -> str | None: ...

    @property
    def came_from(self) -> str | None: ...

    def add_turn(self, turn: TaggedTurn) -> None: ...

    def add_analysis(self, record: AnalysisRecord) -> None: ...

    def add_action(self, action: Action) -> None: ...

    def changes(self) -> Iterator[StandingEvent]: ...

    def checked(self, action: Action) -> Action: ...

    def decided(self, action: Action) -> bool: ...

    def way_back(self, action: Action) -> str | None: ...

    def exported(self, original: bool) -> list[Noted]: ...

    def moved_to(self, debate: str, turns: Sequence[Speech]) -> tuple[list[Speech], list[Action]]: ...


NewDesk = Callable[[str], Desk]
