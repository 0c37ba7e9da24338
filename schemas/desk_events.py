"""How a desk's work stands, for viewers. None is final: each replaces the earlier event with its id."""

from typing import Literal

from .brief import Check, Person
from .messages import Analysis, DebateMessage
from .notes import SentenceEvent
from .spans import Frozen, Span


class _Standing(DebateMessage):
    id: str
    final: Literal[False] = False
    turn: int | None = None


class Voice(Frozen):
    """From `start` on, the turn is this speaker's."""

    start: int
    speaker: str


class RevisedSpan(Span):
    """It has the id of the model's span that it stands for, so that links to that one hold."""

    type: Literal["argument", "entity"]
    id: str
    turn: int
    text: str
    time: float | None
    argument: str | None = None
    # Who made it, if not the model.
    by: str | None = None


class RevisionEvent(_Standing):
    """A turn as it has been corrected. It is shown in place of the turn's own text, spans, sentences and mentions."""

    type: Literal["revision"] = "revision"
    turn: int
    text: str
    voices: tuple[Voice, ...]
    spans: tuple[RevisedSpan, ...]
    sentences: tuple[SentenceEvent, ...]
    mentions: Analysis
    # Whether the model has yet to tag the new words. Until it has, its earlier spans are carried over.
    retagging: bool


class ActionEvent(_Standing):
    type: Literal["action"] = "action"
    action: str
    kind: str
    author: str
    at: float
    summary: str
    # Whether it changed the turn's words, speakers or spans.
    corrects: bool
    undoable: bool
    undone: bool


class Remark(Frozen):
    author: str
    at: float
    text: str


class Verdict(Frozen):
    author: str
    at: float
    rating: str
    link: str


class ItemEvent(_Standing):
    """A sentence in the queue. With no turn, its words were not found; with no start, its turn is not final yet."""

    type: Literal["item"] = "item"
    item: str
    status: Literal["suggested", "open", "dismissed", "done", "gone"]
    start: int | None = None
    end: int | None = None
    text: str = ""
    speaker: str = ""
    time: float | None = None
    flagged_by: tuple[str, ...] = ()
    assignee: str = ""
    notes: tuple[Remark, ...] = ()
    verdict: Verdict | None = None
    # Why it is suggested.
    watched: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()


class OnAir(Frozen):
    """As it read when it was approved."""

    item: str
    text: str
    speaker: str
    rating: str


class Playback(Frozen):
    # Empty for a file that the server has.
    link: str
    offset: float


class DeskEvent(_Standing):
    type: Literal["desk"] = "desk"
    title: str
    publisher: str
    roster: tuple[Person, ...]
    # The name for each speaker's label, in lower case.
    names: dict[str, str]
    recording: Playback | None
    on_air: OnAir | None
    replaced_by: str | None


class HealthEvent(_Standing):
    type: Literal["health"] = "health"
    # `silent`: captions have stopped. `idle`: nothing has come lately, or a replay is between turns.
    feed: Literal["live", "silent", "idle", "unreachable"]
    # When a silent feed was last heard, in seconds since 1970.
    heard: float | None
    lagging: bool


StandingEvent = DeskEvent | RevisionEvent | ItemEvent | ActionEvent | HealthEvent
