"""A debate's turns for an export: corrected, split, named, and with their notes worked out again."""

from collections import defaultdict
from collections.abc import Iterator

from ...schemas.actions import Undo
from ...schemas.desk_events import ActionEvent, ItemEvent, StandingEvent
from ...schemas.messages import TaggedTurn, span_id
from ...schemas.notes import Notes, Repeat
from ...schemas.side_stream import AnalysisRecord, Noted, TurnLinks, TurnPolicy, Work
from ...schemas.spans import Span
from ..notes.taker import with_notes
from .edition import Edition
from .revising import inherited
from .showing import action_event


def as_tagged(edition: Edition) -> list[Noted]:
    """The model's result alone. A resolution goes with the first turn."""
    turns = [Noted(edition.turns[at], tuple(edition.analysis[at].values())) for at in sorted(edition.turns)]
    return list(with_notes(_with_first(turns, *edition.analysis[None].values())))


def as_corrected(edition: Edition) -> list[Noted]:
    """Each part of a split turn is a turn, so those after it have higher numbers than the viewer's."""
    if not edition.log.accepted:
        return as_tagged(edition)
    done: dict[int | None, list[ActionEvent]] = defaultdict(list)
    for action in edition.log.accepted.values():
        if not isinstance(action, Undo) and action.id not in edition.log.undone:
            done[(event := action_event(action, undone=False)).turn].append(event)
    turns, repeats, extra = list[Noted](), list[list[Repeat]](), 0
    for number in sorted(edition.turns):
        revision, items = edition.revision(number), edition.items(number)
        names, parts = inherited(revision), list(revision.parts())
        for at, (by, part) in enumerate(parts):
            turn = part.model_copy(update={"turn": number + extra + at, "speaker": edition.named(part.speaker)})
            kept = {names[whole]: span for span in turn.arguments if (whole := span.moved(by)) in names}
            work: list[StandingEvent] = [it.model_copy(update={"turn": turn.turn}) for it in done[number]]
            work += _items(items, by, turn)
            turns.append(Noted(turn, (*_statements(edition, number, turn, kept), Work(events=tuple(work)))))
            repeats.append(_repeats(edition.notes(number), turn, kept))
        extra += len(parts) - 1
    loose = edition.loose_items()
    desk = edition.desk_event().model_copy(update={"names": {}})  # these turns have their names already
    noted = with_notes(_with_first(turns, *edition.analysis[None].values(), Work(events=(desk, *done[None], *loose))))
    return [_with_repeats(each, more) for each, more in zip(noted, repeats, strict=True)]


def _with_first(turns: list[Noted], *records: AnalysisRecord | Work) -> list[Noted]:
    return [Noted(turns[0].turn, (*records, *turns[0].analysis)), *turns[1:]]


def _items(items: list[ItemEvent], by: int, turn: TaggedTurn) -> Iterator[ItemEvent]:
    for it in items:
        if it.start is not None and it.end is not None and by <= it.start < by + len(turn.text):
            yield it.model_copy(update={"turn": turn.turn, "start": it.start - by, "end": it.end - by})


def _statements(edition: Edition, number: int, turn: TaggedTurn, kept: dict[str, Span]) -> Iterator[AnalysisRecord]:
    """The policy tags and the links to the resolution, of those arguments that still stand."""
    for record in edition.analysis[number].values():
        if isinstance(record, TurnPolicy | TurnLinks):
            pairs = ((it, kept.get(span_id(turn.debate, number, "argument", it))) for it in record.statements)
            statements = tuple(
                it.model_copy(update=span.model_dump(exclude={"by"}) | {"text": turn.text[span.start : span.end]})
                for it, span in pairs
                if span
            )
            yield record.model_copy(update={"turn": turn.turn, "speaker": turn.speaker, "statements": statements})


def _repeats(notes: Notes | None, turn: TaggedTurn, kept: dict[str, Span]) -> list[Repeat]:
    """Those of other debates, which cannot be worked out again from this one."""
    return [
        it.model_copy(update={"argument": span_id(turn.debate, turn.turn, "argument", kept[it.argument])})
        for it in (notes.repeats if notes else ())
        if it.earlier.debate != turn.debate and it.argument in kept
    ]


def _with_repeats(each: Noted, repeats: list[Repeat]) -> Noted:
    if not (repeats and (notes := each.notes)):
        return each
    merged = {it.argument: it for it in (*notes.repeats, *repeats)}
    fuller = notes.model_copy(update={"repeats": tuple(merged.values())})
    return Noted(each.turn, tuple(fuller if record is notes else record for record in each.analysis))
