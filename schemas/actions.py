"""What people do to a debate: the records in `hustings.actions`."""

import secrets
import time
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, TypeAdapter, model_validator
from pydantic_core import PydanticCustomError

from .brief import MAX_NOTE_CHARACTERS, Brief, Line, Name, WebAddress
from .messages import DebateId, DebateMessage, TurnNumber
from .spans import Frozen
from .speech import MAX_SPEAKER_CHARACTERS, MAX_TURN_CHARACTERS

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
_Offset = Annotated[int, Field(ge=0)]
_Label = Annotated[str, Field(max_length=MAX_SPEAKER_CHARACTERS)]


class Place(Frozen):
    """`seen[start:end]`, where `seen` is the turn's whole text as the author had it. It outlasts later edits."""

    turn: TurnNumber
    seen: str = Field(max_length=MAX_TURN_CHARACTERS)
    start: _Offset
    end: _Offset

    @model_validator(mode="after")
    def _within(self) -> Self:
        if not self.start <= self.end <= len(self.seen):
            raise PydanticCustomError("place", "start and end are not a stretch of the text that was seen")
        return self

    @property
    def words(self) -> str:
        return self.seen[self.start : self.end]


class Authored(DebateMessage):
    # Sending an action again with the same id adds nothing.
    id: _Id = Field(default_factory=lambda: secrets.token_hex(8))
    author: Name
    at: float = Field(default_factory=time.time)
    # Whether it was first done to the captions that this transcript replaces.
    moved: bool = False


class Prepare(Authored):
    kind: Literal["prepare"] = "prepare"
    brief: Brief


class NameSpeaker(Authored):
    """Every turn under that label, past and future."""

    kind: Literal["name"] = "name"
    label: _Label
    name: Name


class Correction(Authored):
    place: Place
    # The server adds who was speaking there.
    speaker: _Label = ""


class Reassign(Correction):
    """`reassign` gives the turn, or its part that holds the place, to `name`. `split` begins a new part there."""

    kind: Literal["reassign", "split"]
    name: Name


class Reword(Correction):
    kind: Literal["words"] = "words"
    text: str = Field(max_length=MAX_TURN_CHARACTERS)


class Tag(Correction):
    """The place becomes a span. With `was`, the start and end of another in the same text, that one has moved here."""

    kind: Literal["tag"] = "tag"
    label: str
    was: tuple[_Offset, _Offset] | None = None


class Untag(Correction):
    kind: Literal["untag"] = "untag"
    label: str


class Queued(Authored):
    """Names its item, or a place in a sentence. The server adds the item, and the sentence as it reads then."""

    item: _Id | None = None
    place: Place | None = None
    quote: str = ""
    speaker: _Label = ""
    time: float | None = None


class Mark(Queued):
    """`flag` also opens an item again. `air` approves its words for the overlay."""

    kind: Literal["flag", "dismiss", "air"]


class Assign(Queued):
    kind: Literal["assign"] = "assign"
    # Empty for nobody.
    assignee: Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_SPEAKER_CHARACTERS)]


class Note(Queued):
    kind: Literal["note"] = "note"
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NOTE_CHARACTERS)]


class Finish(Queued):
    kind: Literal["done"] = "done"
    rating: Line = ""
    link: WebAddress = ""


class ClearOverlay(Authored):
    kind: Literal["clear"] = "clear"


class Undo(Authored):
    kind: Literal["undo", "redo"]
    target: _Id


class Swap(Authored):
    """The desk's work goes on in the debate `to`; or with none, here, where it has come from `source` or come back."""

    kind: Literal["swap"] = "swap"
    to: DebateId | None = None
    source: DebateId | None = None


Action = (
    Prepare | NameSpeaker | Reassign | Reword | Tag | Untag | Mark | Assign | Note | Finish | ClearOverlay | Undo | Swap
)
ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])
