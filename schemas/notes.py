"""What a turn has to do with the rest of its debate, and which of its sentences a desk might check."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal

from .messages import DebateMessage, TurnNumber
from .spans import Frozen, Span

RELATIONS = ("support", "attack")


class Sentence(Frozen):
    id: str
    start: int
    end: int
    time: float | None
    # From 0 to 1, for ranking. It says that there is something to check, and never whether that is true.
    worth: float
    # Where the turn's text has a `figure`, a `date`, a `comparison` or a `source`.
    reasons: tuple[Span, ...]
    # The ids of the earlier sentences that a quotation needs, to show what its pronouns stand for.
    context: tuple[str, ...]


class Relation(Frozen):
    """Between two arguments, by their ids. The source is in this turn; the target may be in an earlier one."""

    source: str
    target: str
    label: Literal["support", "attack"]
    confidence: float


class Reference(Frozen):
    """Who or what an entity stands for. `entity` is its id, or None for the turn's speaker."""

    entity: str | None
    referent: str
    # The referent's fullest name so far, its label, and the speaker who it is, if any.
    name: str
    label: str
    speaker: str | None
    # Earlier referents that have now turned out to be this one.
    absorbs: tuple[str, ...] = ()


class Said(Frozen):
    """An argument, with enough of its place to quote it in another debate."""

    id: str
    debate: str
    turn: int
    speaker: str
    time: float | None
    text: str


class Repeat(Frozen):
    argument: str
    earlier: Said
    # The share of their telling words that the two have in common.
    likeness: float


class Notes(DebateMessage):
    """In `hustings.analysis`, once for a turn."""

    kind: Literal["notes"] = "notes"
    turn: TurnNumber
    sentences: tuple[Sentence, ...]
    relations: tuple[Relation, ...]
    references: tuple[Reference, ...]
    repeats: tuple[Repeat, ...]


def final_references(debate: Iterable[Notes]) -> dict[str, Reference]:
    """By each entity's id, the last that was said of its referent."""
    references = [reference for notes in debate for reference in notes.references]
    became = {absorbed: reference.referent for reference in references for absorbed in reference.absorbs}
    latest = {reference.referent: reference for reference in references}
    return {it.entity: latest[became.get(it.referent, it.referent)] for it in references if it.entity}


class _NoteEvent(DebateMessage):
    type: Literal["analysis"] = "analysis"
    id: str
    final: Literal[True] = True
    turn: int


class SentenceEvent(Sentence, _NoteEvent):
    kind: Literal["sentence"] = "sentence"


class RelationEvent(Relation, _NoteEvent):
    kind: Literal["relation"] = "relation"


class ReferenceEvent(Reference, _NoteEvent):
    kind: Literal["reference"] = "reference"


class RepeatEvent(Repeat, _NoteEvent):
    kind: Literal["repeat"] = "repeat"


NoteEvent = SentenceEvent | RelationEvent | ReferenceEvent | RepeatEvent


def note_events(notes: Notes) -> Iterator[NoteEvent]:
    """One an item: a very long turn's would not fit in one websocket message."""
    place = {"debate": notes.debate, "turn": notes.turn}
    for sentence in notes.sentences:
        yield SentenceEvent.model_validate(vars(sentence) | place)
    for relation in notes.relations:
        name = f"{relation.source}/relation/{relation.target.partition('/')[2]}"
        yield RelationEvent.model_validate(vars(relation) | place | {"id": name})
    for reference in notes.references:
        name = f"{reference.entity or f'{notes.debate}/{notes.turn}'}/reference"
        yield ReferenceEvent.model_validate(vars(reference) | place | {"id": name})
    for repeat in notes.repeats:
        yield RepeatEvent.model_validate(vars(repeat) | place | {"id": f"{repeat.argument}/repeat"})


def without_quotations(notes: Notes, debates: Container[str]) -> Notes:
    """Each repeat of those debates stays, so that a viewer's count of events holds, but says nothing."""
    if not any(repeat.earlier.debate in debates for repeat in notes.repeats):
        return notes
    blank = {"earlier": Said(id="", debate="", turn=0, speaker="", time=None, text="")}
    repeats = (it.model_copy(update=blank) if it.earlier.debate in debates else it for it in notes.repeats)
    return notes.model_copy(update={"repeats": tuple(repeats)})
