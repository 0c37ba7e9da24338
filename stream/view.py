"""What a viewer makes of a debate's events: whole final turns, and the open ones as they stand. No I/O."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from pydantic import ValidationError

from ..schemas.desk_events import DeskEvent, RevisionEvent
from ..schemas.events import EVENT, AnalysisEvent, ArgumentEvent, EntityEvent, Event, RetractEvent, TurnEvent
from ..schemas.spans import ARGUMENTS, Annotation, Span


@dataclass(frozen=True)
class ShownTurn:
    """The spans lie within the text and nest properly."""

    event: TurnEvent
    annotation: Annotation
    corrected: bool = False


@dataclass
class _Draft:
    turn: TurnEvent | None = None
    spans: dict[str, Span] = field(default_factory=dict)


def _annotation(spans: Iterable[Span], length: int) -> Annotation:
    """Provisional spans arrive one by one, and for an instant may outrun the text or each other."""
    argued, named = list[Span](), list[Span]()
    for span in spans:
        (argued if span.label in ARGUMENTS else named).append(span)
    arguments = _apart(argued, length)
    edges = {edge for argument in arguments for edge in (argument.start, argument.end)}
    nested = (entity for entity in _apart(named, length) if edges.isdisjoint(range(entity.start + 1, entity.end)))
    return Annotation(arguments=arguments, entities=tuple(nested))


def _apart(spans: Iterable[Span], length: int) -> tuple[Span, ...]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if (kept[-1].end if kept else 0) <= span.start < (end := min(span.end, length)):
            kept.append(Span(start=span.start, end=end, label=span.label))
    return tuple(kept)


class View:
    def __init__(self) -> None:
        self.finished: dict[int, TurnEvent] = {}
        self._arriving: dict[int, _Draft] = defaultdict(_Draft)
        self._open: dict[int, _Draft] = defaultdict(_Draft)
        self._revisions: dict[int, RevisionEvent] = {}
        self._names: dict[str, str] = {}

    def take(self, message: str | bytes) -> list[ShownTurn]:
        """Returns each final turn when its last span is in, and again when it is corrected, in its speakers' parts."""
        try:
            event = EVENT.validate_json(message)
        except ValidationError:  # a type that a later release adds
            return []
        if isinstance(event, DeskEvent):
            self._names = event.names
        elif isinstance(event, RevisionEvent) and event != self._revisions.get(event.turn):
            self._revisions[event.turn] = event
            return self._revised(event) if event.turn in self.finished and not event.retagging else []
        elif isinstance(event, Event) and not isinstance(event, AnalysisEvent) and event.turn not in self.finished:
            return self._add(event)
        return []

    def _add(self, event: TurnEvent | ArgumentEvent | EntityEvent | RetractEvent) -> list[ShownTurn]:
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
            return []
        self.finished[event.turn] = draft.turn
        del self._arriving[event.turn]
        self._open.pop(event.turn, None)
        revision = self._revisions.get(event.turn)
        return self._revised(revision) if revision else [self._shown(draft.turn, draft.spans.values())]

    def _revised(self, revision: RevisionEvent) -> list[ShownTurn]:
        parts, turn = [], self.finished[revision.turn]
        stretches = pairwise([*(voice.start for voice in revision.voices), len(revision.text)])
        for voice, (start, end) in zip(revision.voices, stretches, strict=True):
            part = turn.model_copy(update={"speaker": voice.speaker, "text": revision.text[start:end].rstrip()})
            spans = (span.moved(-start) for span in revision.spans if start <= span.start < end)
            parts.append(self._shown(part, spans, corrected=True))
        return parts

    def _shown(self, turn: TurnEvent, spans: Iterable[Span], corrected: bool = False) -> ShownTurn:
        named = turn.model_copy(update={"speaker": self._names.get(turn.speaker.lower(), turn.speaker)})
        return ShownTurn(named, _annotation(spans, len(turn.text)), corrected)

    def open_turns(self) -> list[ShownTurn]:
        return [self._shown(it.turn, it.spans.values()) for _, it in sorted(self._open.items()) if it.turn]

    def restart(self) -> None:
        """A new connection sends everything again, and retracts nothing."""
        self._arriving.clear()
        self._open.clear()
