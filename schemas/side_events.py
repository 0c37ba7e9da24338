"""The `analysis` events of the side stream, and how its records expand into them. `kind` tells them apart."""

from collections.abc import Iterator
from typing import Literal

from .messages import DebateMessage, span_id
from .resolutions import Finding, Paragraph
from .side_stream import AnalysedResolution, Attachment, LinkedStatement, TaggedStatement, TurnLinks, TurnPolicy


class _SideEvent(DebateMessage):
    type: Literal["analysis"] = "analysis"
    id: str
    final: Literal[True] = True
    turn: int | None = None


class ResolutionEvent(_SideEvent):
    kind: Literal["resolution"] = "resolution"
    name: str
    title: str
    # How many paragraph events follow, once it is analysed.
    paragraphs: int


class ParagraphEvent(Paragraph, _SideEvent):
    kind: Literal["paragraph"] = "paragraph"
    finding: Finding


class _StatementEvent(_SideEvent):
    speaker: str
    # The id of the statement's `argument` event.
    argument: str


class PolicyEvent(TaggedStatement, _StatementEvent):
    kind: Literal["policy"] = "policy"


class LinksEvent(LinkedStatement, _StatementEvent):
    kind: Literal["links"] = "links"


SideEvent = ResolutionEvent | ParagraphEvent | PolicyEvent | LinksEvent


def resolution_event(record: Attachment) -> ResolutionEvent:
    return ResolutionEvent.model_validate({**dict(record), "id": f"{record.debate}/resolution"})


def paragraph_events(record: AnalysedResolution) -> Iterator[ParagraphEvent]:
    for paragraph, finding in zip(record.resolution.paragraphs, record.findings.paragraphs, strict=False):
        name = f"{record.debate}/resolution/{paragraph.number}"
        yield ParagraphEvent(**dict(paragraph), debate=record.debate, id=name, finding=finding)


def statement_events(record: TurnPolicy | TurnLinks) -> Iterator[PolicyEvent | LinksEvent]:
    """One a statement: a very long turn's would not fit in one websocket message."""
    event = PolicyEvent if isinstance(record, TurnPolicy) else LinksEvent
    for statement in record.statements:
        argument = span_id(record.debate, record.turn, "argument", statement)
        names = {"argument": argument, "id": f"{argument}/{record.kind}"}
        yield event.model_validate({**vars(record), **vars(statement), **names})
