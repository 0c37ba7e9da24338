"""The JSON messages in the Kafka topics."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from .spans import Annotation, Frozen, Span
from .speech import MAX_SPEAKER_CHARACTERS, MAX_TURN_CHARACTERS, Speech

_DEBATE_ID = re.compile(r"\w[\w.-]{0,127}")
DEBATE_ID_RULE = "a debate id is 1 to 128 letters, digits, '_', '.' or '-', and does not start with '.' or '-'"


def is_debate_id(text: str) -> bool:
    return _DEBATE_ID.fullmatch(text) is not None


def _checked(text: str) -> str:
    if not is_debate_id(text):
        raise PydanticCustomError("debate_id", DEBATE_ID_RULE)
    return text


DebateId = Annotated[str, AfterValidator(_checked)]
# JavaScript counts exactly only up to 2**53.
TurnNumber = Annotated[int, Field(ge=0, lt=2**53)]


def span_id(debate: str, turn: int, kind: str, span: Span) -> str:
    """Spans of one layer never overlap, so the start names a span, and goes on naming it while it grows."""
    return f"{debate}/{turn}/{kind}/{span.start}"


class Message(Frozen):
    """`version` changes only when a reader of the earlier version would misread the message."""

    version: Literal[1] = 1


class DebateMessage(Message):
    debate: DebateId


class Turn(Speech, DebateMessage):
    """In `hustings.turns`. A turn with no number gets its debate's next one."""

    speaker: str = Field(default="", max_length=MAX_SPEAKER_CHARACTERS)
    text: str = Field(max_length=MAX_TURN_CHARACTERS)
    turn: TurnNumber | None = None
    # Where an unnumbered turn first stood in the topic, so that it is known when it is read again.
    origin: str | None = Field(default=None, max_length=100)


class TaggedTurn(Annotation, Turn):
    """In `hustings.events`: a turn with all its spans. The first record for a turn is the one that counts."""

    turn: TurnNumber
    model: str

    def spans_by_id(self) -> dict[str, Span]:
        layers = (("argument", self.arguments), ("entity", self.entities))
        return {span_id(self.debate, self.turn, kind, span): span for kind, spans in layers for span in spans}


class Mention(Span):
    """An entity, with its words."""

    text: str


class Statement(Span):
    """An argument, with its words and the entities in it."""

    text: str
    mentions: tuple[Mention, ...]


class Analysis(DebateMessage):
    """In `hustings.analysis`: which entities the speaker of a turn mentions, and in which arguments."""

    kind: Literal["mentions"] = "mentions"
    turn: TurnNumber
    speaker: str
    claims: tuple[Statement, ...]
    premises: tuple[Statement, ...]
    other_mentions: tuple[Mention, ...]


class Debate(DebateMessage):
    """In `hustings.debates`: where a debate's records begin, so that nobody scans the archive for them."""

    # What feeds it: a hash of the replayed turns, "captions", or "producer" for turns sent straight to Kafka.
    source: str
    created: float
    offsets: dict[str, int]
    # For an official transcript, the debate whose captions it stands in for.
    replaces: DebateId | None = None

    @property
    def family(self) -> str:
        """The same for a debate and its official transcripts."""
        return self.replaces or self.debate


class DeskStart(DebateMessage):
    """In `hustings.debates`: where a debate's actions begin. A desk prepares before its debate is in the index."""

    actions: int


class Deletion(DebateMessage):
    """In `hustings.debates`: the debate is gone, and whatever still comes for it is dropped."""

    deleted: float


class DeadLetter(Message):
    """In `hustings.dead-letters`. The whole message stays at `topic`, `partition` and `offset`."""

    reason: str
    topic: str
    partition: int
    offset: int
    size: int
    # The message's first bytes; any that are not UTF-8 are written as `\xNN`.
    excerpt: str
    # The message's key, up to any `/`.
    debate: str = ""


class OpenTurns(DebateMessage):
    """In `hustings.interim`: how the turns from number `first` on read now. Later captions may change them."""

    first: TurnNumber
    turns: tuple[Turn, ...]
