"""The messages of the side stream: a debate's resolution, and what its statements have to do with it."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter, field_validator, model_validator
from pydantic_core import PydanticCustomError

from .desk_events import StandingEvent
from .messages import Analysis, DebateMessage, TaggedTurn, TurnNumber
from .notes import Notes
from .resolutions import ChosenTag, Findings, Link, Resolution
from .spans import Frozen, Span


class DebatedResolution(Resolution, DebateMessage):
    """In `hustings.resolutions`: the resolution that a debate is about."""

    name: str = ""

    @field_validator("paragraphs", mode="before")
    @classmethod
    def _numbered(cls, paragraphs: object) -> object:
        """A paragraph may be given as its text alone."""
        if not isinstance(paragraphs, list):
            return paragraphs
        return [{"number": at, "text": it} if isinstance(it, str) else it for at, it in enumerate(paragraphs, 1)]

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if not any((paragraph.english or paragraph.text).strip() for paragraph in self.paragraphs):
            raise PydanticCustomError("resolution", "it has no paragraph with any text")
        numbers = {paragraph.number for paragraph in self.paragraphs}
        if len(numbers) < len(self.paragraphs) or not all(0 <= number < 2**53 for number in numbers):
            raise PydanticCustomError("resolution", "each paragraph needs a number of its own, from 0 up")
        return self


class Attachment(DebateMessage):
    """In `hustings.debates`: which resolution a debate has. The first record for a debate is the one that counts."""

    name: str
    title: str
    paragraphs: int
    # Of the paragraphs alone, so that the same text in another file is the same resolution.
    digest: str
    # Where `hustings.analysis` ended at the time: a resolution may come before its debate is in the index.
    offset: int


class AnalysedResolution(DebateMessage):
    """In `hustings.analysis`, once for a debate."""

    kind: Literal["resolution"] = "resolution"
    attachment: Attachment
    resolution: Resolution
    findings: Findings


class Quotation(Span):
    """A claim or premise, with its words."""

    text: str


class TaggedStatement(Quotation):
    tags: tuple[ChosenTag, ...]


class LinkedStatement(Quotation):
    links: tuple[Link, ...]


class _OfTurn(DebateMessage):
    turn: TurnNumber
    speaker: str


class TurnPolicy(_OfTurn):
    """In `hustings.analysis`: the policy tags of each statement of a turn."""

    kind: Literal["policy"] = "policy"
    statements: tuple[TaggedStatement, ...]


class TurnLinks(_OfTurn):
    """In `hustings.analysis`: the paragraphs that each statement of a turn speaks to."""

    kind: Literal["links"] = "links"
    statements: tuple[LinkedStatement, ...]


class Retagged(TaggedTurn):
    """In `hustings.analysis`: a turn tagged again, after a person changed its words. The first for a text counts."""

    kind: Literal["retagged"] = "retagged"


TurnAnalysis = Analysis | TurnPolicy | TurnLinks | Notes
AnalysisRecord = TurnAnalysis | AnalysedResolution | Retagged
ANALYSIS_RECORD: TypeAdapter[AnalysisRecord] = TypeAdapter(
    # The earliest mentions were stored with no kind.
    Annotated[Annotated[AnalysisRecord, Field(discriminator="kind")] | Analysis, Field(union_mode="left_to_right")]
)


class Work(Frozen):
    """What a desk has done with a turn. The first turn also has whatever belongs to none."""

    events: tuple[StandingEvent, ...]


class Noted(NamedTuple):
    """A turn with what analysis there is of it, and any work on it."""

    turn: TaggedTurn
    analysis: tuple[AnalysisRecord | Work, ...] = ()

    @property
    def notes(self) -> Notes | None:
        return next((record for record in self.analysis if isinstance(record, Notes)), None)

    def of_kind[Event](self, kind: type[Event]) -> list[Event]:
        """Of the work on it."""
        events = (event for record in self.analysis if isinstance(record, Work) for event in record.events)
        return [event for event in events if isinstance(event, kind)]
