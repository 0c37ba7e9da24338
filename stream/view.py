"""What a viewer makes of a debate's events: whole final turns, and the open ones as they stand. No I/O."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import ValidationError

from ..schemas.events import EVENT, ArgumentEvent, EntityEvent, RetractEvent, TurnEvent
from ..schemas.spans import Annotation, Span


@dataclass(frozen=True)
class ShownTurn:
    """The spans lie within the text and nest properly."""

    event: TurnEvent
    annotation: Annotation


@dataclass
class _Draft:
    turn: TurnEvent | None = None
    spans: dict[str, ArgumentEvent | EntityEvent] = field(default_factory=dict)

    def shown(self, turn: TurnEvent) -> ShownTurn:
        """Provisional spans arrive one by one, and for an instant may outrun the text or each other."""
        arguments = _apart((span for span in self.spans.values() if span.type == "argument"), len(turn.text))
        entities = _apart((span for span in self.spans.values() if span.type == "entity"), len(turn.text))
        edges = {edge for argument in arguments for edge in (argument.start, argument.end)}
        nested = tuple(entity for entity in entities if edges.isdisjoint(range(entity.start + 1, entity.end)))
        return ShownTurn(turn, Annotation(arguments=arguments, entities=nested))


def _apart(spans: Iterable[Span], length: int) -> tuple[Span, ...]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if (kept[-1].end if kept else 0) <= span.start < (end := min(span.end, length)):
            kept.append(Span(start=span.start, end=end, label=span.label))
    return tuple(kept)


class View:
    def __init__(self) -> None:
        self.finished: set[int] = set()
        self._arriving: dict[int, _Draft] = defaultdict(_Draft)
        self._open: dict[int, _Draft] = defaultdict(_Draft)

    def take(self, message: str | bytes) -> ShownTurn | None:
        """Returns each final turn once, when its last span is in. Until then its provisional form stands."""
        try:
            event = EVENT.validate_json(message)
        except ValidationError:  # a type that a later release adds
            return None
        if event.turn in self.finished or event.type == "analysis":
            return None
        draft = (self._arriving if event.final else self._open)[event.turn]
        if isinstance(event, TurnEvent):
            draft.turn = event
        elif not isinstance(event, RetractEvent):
            draft.spans[event.id] = event
        elif draft.turn and event.target == draft.turn.id:
            draft.turn = None
        else:
            draft.spans.pop(event.target, None)
        if not event.final or draft.turn is None or len(draft.spans) < draft.turn.spans:
            return None
        self.finished.add(event.turn)
        del self._arriving[event.turn]
        self._open.pop(event.turn, None)
        return draft.shown(draft.turn)

    def open_turns(self) -> list[ShownTurn]:
        return [draft.shown(draft.turn) for _, draft in sorted(self._open.items()) if draft.turn]

    def restart(self) -> None:
        """A new connection sends everything again, and retracts nothing."""
        self._arriving.clear()
        self._open.clear()
