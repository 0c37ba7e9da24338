"""A corrected turn and an action, as the events that viewers get."""

from collections.abc import Iterator
from textwrap import shorten

from ...schemas import actions
from ...schemas.desk_events import ActionEvent, RevisedSpan, RevisionEvent
from ...schemas.messages import span_id
from ...schemas.notes import Notes, Sentence, SentenceEvent
from ...schemas.spans import Span
from ..mentions import analyse
from ..notes.sentences import Sentences
from .moving import move
from .revising import Made, Revision, heirs, inherited

# Ends the id of what the model's result does not have, which may begin where something else once did.
_NEW = "/desk"
_LONGEST_QUOTATION = 160


def sentences_of(revision: Revision, notes: Notes | None) -> list[Sentence]:
    """One that stands for a sentence of the notes has its id and its context, so that links to it hold."""
    spoken, turn = revision.spoken, revision.turn
    if notes and turn is spoken:
        return list(notes.sentences)
    known = {it.id: it for it in (notes.sentences if notes else Sentences().of(spoken))}
    finder, carry = Sentences(), move(spoken.text, turn.text)
    found = [
        it.model_copy(
            update={
                "start": it.start + by,
                "end": it.end + by,
                "time": turn.spoken_at(it.start + by),
                "reasons": tuple(reason.moved(by) for reason in it.reasons),
            }
        )
        for by, part in revision.parts()
        for it in finder.of(part)
    ]
    earlier = {name: stretch for name, it in known.items() if (stretch := carry.stretch(it.start, it.end))}
    names, sentences = heirs(earlier, [(it.start, it.end) for it in found]), list[Sentence]()
    for it in found:
        if name := names.get((it.start, it.end)):
            context = known[name].context
        else:
            name = f"{turn.debate}/{turn.turn}/sentence/{it.start}{_NEW}"
            context = tuple(before.id for before in sentences[-len(it.context) :]) if it.context else ()
        sentences.append(it.model_copy(update={"id": name, "context": context}))
    return sentences


def revision_event(revision: Revision, sentences: list[Sentence], retagging: bool) -> RevisionEvent:
    turn = revision.turn
    place = {"debate": turn.debate, "turn": turn.turn}
    return RevisionEvent(
        debate=turn.debate,
        turn=turn.turn,
        id=f"{turn.debate}/{turn.turn}/revision",
        text=turn.text,
        voices=revision.voices,
        spans=tuple(_spans(revision)),
        sentences=tuple(SentenceEvent.model_validate(dict(sentence) | place) for sentence in sentences),
        mentions=analyse(turn),
        retagging=retagging,
    )


def _spans(revision: Revision) -> Iterator[RevisedSpan]:
    turn, names = revision.turn, inherited(revision)

    def shown(kind: str, span: Span, holder: Span | None = None) -> RevisedSpan:
        fields = {
            "type": kind,
            "id": name_of(kind, span),
            "turn": turn.turn,
            "text": turn.text[span.start : span.end],
            "time": turn.spoken_at(span.start),
            "argument": holder and name_of("argument", holder),
            "by": span.by if isinstance(span, Made) else None,
        }
        return RevisedSpan.model_validate(dict(span) | fields)

    def name_of(kind: str, span: Span) -> str:
        return names.get(span) or span_id(turn.debate, turn.turn, kind, span) + _NEW

    yield from (shown("argument", span) for span in turn.arguments)
    yield from (shown("entity", span, holder) for span, holder in zip(turn.entities, turn.holders(), strict=True))


def action_event(action: actions.Action, undone: bool) -> ActionEvent:
    place = action.place if isinstance(action, actions.Correction | actions.Queued) else None
    return ActionEvent(
        debate=action.debate,
        turn=place.turn if place else None,
        id=f"{action.debate}/action/{action.id}",
        action=action.id,
        kind=action.kind,
        author=action.author,
        at=action.at,
        summary=summary(action),
        corrects=isinstance(action, actions.Correction),
        undoable=not isinstance(action, actions.Swap) or bool(action.source),
        undone=undone,
    )


def summary(action: actions.Action) -> str:
    """What follows the author's name."""
    match action:
        case actions.Prepare():
            return "loaded the debate file"
        case actions.NameSpeaker():
            return f"named {action.label or 'the unnamed speaker'} {action.name}"
        case actions.Reassign():
            whose = (
                "the turn"
                if action.kind == "reassign"
                else f"from {_quoted(action.place.seen[action.place.start :])} on"
            )
            return f"gave {whose} to {action.name}"
        case actions.Reword():
            return f"changed {_quoted(action.place.words)} to {_quoted(action.text)}"
        case actions.Tag():
            return f"marked {_quoted(action.place.words)} as {action.label}"
        case actions.Untag():
            return f"removed the {action.label} {_quoted(action.place.words)}"
        case actions.Mark():
            verb = {"flag": "flagged", "dismiss": "dismissed", "air": "approved for the overlay"}[action.kind]
            return f"{verb} {_quoted(action.quote)}"
        case actions.Assign():
            return f"assigned {_quoted(action.quote)} to {action.assignee or 'nobody'}"
        case actions.Note():
            return f"noted {_quoted(action.text)} on {_quoted(action.quote)}"
        case actions.Finish():
            return f"finished {_quoted(action.quote)}" + (f": {action.rating}" if action.rating else "")
        case actions.ClearOverlay():
            return "cleared the overlay"
        case actions.Swap(to=None, source=None):
            return "came back to this transcript"
        case actions.Swap():
            return f"moved the work to {action.to}" if action.to else f"swapped this transcript in for {action.source}"
        case actions.Undo():
            return f"{'undid' if action.kind == 'undo' else 'restored'} the action {action.target}"


def _quoted(words: str) -> str:
    return f"“{shorten(words[: 2 * _LONGEST_QUOTATION], _LONGEST_QUOTATION, placeholder='…')}”"
