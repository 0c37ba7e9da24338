"""What a viewer receives, and how a stored record expands into it."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from .desk_events import StandingEvent
from .messages import Analysis, DebateMessage, TaggedTurn, span_id
from .notes import NoteEvent
from .side_events import SideEvent
from .spans import Span
from .speech import Speech


class _Event(DebateMessage):
    id: str
    final: bool
    turn: int


class TurnEvent(Speech, _Event):
    type: Literal["turn"] = "turn"
    # How many argument and entity events follow a final turn, so that a viewer can draw it whole.
    spans: int
    # How many characters of `text` have been through the model: all of them, once the turn is final.
    tagged: int


class _SpanEvent(Span, _Event):
    text: str
    time: float | None


class ArgumentEvent(_SpanEvent):
    type: Literal["argument"] = "argument"


class EntityEvent(_SpanEvent):
    type: Literal["entity"] = "entity"
    # The id of the argument that holds the entity.
    argument: str | None


class AnalysisEvent(Analysis, _Event):
    type: Literal["analysis"] = "analysis"


class RetractEvent(_Event):
    """Withdraws the provisional event whose id is `target`."""

    type: Literal["retract"] = "retract"
    target: str


Event = TurnEvent | ArgumentEvent | EntityEvent | AnalysisEvent | RetractEvent
_AnyAnalysis = Annotated[AnalysisEvent | SideEvent | NoteEvent, Field(discriminator="kind")]
EVENT: TypeAdapter[Event | SideEvent | NoteEvent | StandingEvent] = TypeAdapter(
    Annotated[
        TurnEvent | ArgumentEvent | EntityEvent | _AnyAnalysis | RetractEvent | StandingEvent,
        Field(discriminator="type"),
    ]
)


def expand(record: TaggedTurn, final: bool = True, tagged: int | None = None) -> Iterator[Event]:
    """The turn, then its arguments, then its entities. The tags cover the whole text unless `tagged` says less."""
    turn_id = f"{record.debate}/{record.turn}"
    shared = {"debate": record.debate, "turn": record.turn, "final": final}
    id_of = partial(span_id, record.debate, record.turn)

    def fields(kind: str, span: Span) -> dict[str, object]:
        words = record.text[span.start : span.end]
        return {**shared, **vars(span), "id": id_of(kind, span), "text": words, "time": record.spoken_at(span.start)}

    counts = {
        "spans": len(record.arguments + record.entities),
        "tagged": len(record.text) if tagged is None else tagged,
    }
    yield TurnEvent.model_validate({**dict(record), **shared, **counts, "id": turn_id})
    for argument in record.arguments:
        yield ArgumentEvent.model_validate(fields("argument", argument))
    for entity, holder in zip(record.entities, record.holders(), strict=True):
        yield EntityEvent.model_validate({**fields("entity", entity), "argument": holder and id_of("argument", holder)})


def analysis_event(record: Analysis) -> AnalysisEvent:
    return AnalysisEvent(**dict(record), id=f"{record.debate}/{record.turn}/analysis", final=True)


def retraction(event: Event) -> RetractEvent:
    return RetractEvent(debate=event.debate, turn=event.turn, id=f"{event.id}/retract", final=False, target=event.id)
