"""From what a person asks for to the action that is stored: checked, and placed in the text as it stands now."""

from ...schemas.actions import Action, Correction, Place, Queued, Reassign, Reword, Tag, Untag
from ...schemas.errors import Conflict, InputError
from ...schemas.spans import ARGUMENTS, ENTITIES, WORD
from .edition import Edition
from .log import CHANGED
from .moving import Stretch, move, overlap, placed, unchanged, words_in
from .queue import new_id


def checked(edition: Edition, action: Action) -> Action:
    """Raises InputError. The log may still refuse it, if another action reaches Kafka first."""
    if isinstance(action, Correction):
        action = action.model_copy(update=_correction(edition, action))
    elif isinstance(action, Queued):
        action = action.model_copy(update=_queued(edition, action))
    if reason := edition.log.refusal(action):
        raise Conflict(reason)
    return action


def _text(edition: Edition, place: Place) -> str:
    if place.turn not in edition.turns:
        raise Conflict(f"turn {place.turn} is not final: wait until its speaker has finished")
    return edition.text(place.turn)


def _correction(edition: Edition, action: Correction) -> dict[str, object]:
    place, text = action.place, _text(edition, action.place)
    fields: dict[str, object] = {}
    if isinstance(action, Reassign):
        at = move(place.seen, text).offset(place.start)
        at = next((word.start() for word in WORD.finditer(text) if word.end() > at), len(text))
        if action.kind == "split" and not (text[:at].strip() and text[at:].strip()):
            raise InputError("a turn is split between two of its words")
        stretch: Stretch | None = at, at
    else:
        stretch = unchanged(place, text) if isinstance(action, Reword) else placed(place, text)
    if stretch is None:
        raise Conflict(CHANGED)
    if isinstance(action, Tag | Untag):
        if action.label not in ARGUMENTS + ENTITIES:
            raise InputError(f"a label is one of {', '.join(ARGUMENTS + ENTITIES)}")
        if not (words := [word for word in WORD.finditer(text) if overlap(word.span(), stretch)]):
            raise InputError("a span holds at least one word")
        stretch = words[0].start(), words[-1].end()
    if isinstance(action, Tag) and action.was:
        fields["was"] = move(place.seen, text).stretch(*action.was)
    speaker = edition.named(edition.revision(place.turn).speaker_at(stretch[0]))
    return fields | {"place": Place(turn=place.turn, seen=text, start=stretch[0], end=stretch[1]), "speaker": speaker}


def _queued(edition: Edition, action: Queued) -> dict[str, object]:
    if action.item:
        known = edition.log.items.get(action.item)
        # A suggestion has no actions yet, but its id begins with its turn.
        first = action.item.partition("-")[0]
        number = int(first) if first.isdecimal() else None
        if known:
            number = known[0].place.turn if known[0].place else None
        if (item := next((it for it in edition.items(number) if it.item == action.item), None)) is None:
            raise Conflict("that item is no longer in the queue: flag its sentence again")
        if item.turn is None or item.start is None or item.end is None:
            return {"place": None, "quote": item.text, "speaker": item.speaker, "time": item.time}
        return _stamps(edition, item.turn, item.item, (item.start, item.end))
    if action.place is None:
        raise InputError("give the item, or a place in its sentence")
    if action.place.turn not in edition.turns:
        return _being_spoken(edition, action, action.place)
    stretch = placed(action.place, edition.text(action.place.turn))
    reading = edition.reading(action.place.turn)
    if (stretch := stretch and reading.whole(stretch)) is None:
        raise Conflict(CHANGED)
    for name, actions in edition.worked(action.place.turn).items():
        if (its := reading.stretch_of(actions)) and overlap(its, stretch):
            return _stamps(edition, action.place.turn, name, its)
    return _stamps(edition, action.place.turn, new_id(action.place.turn, reading.revision.turn.text, stretch), stretch)


def _being_spoken(edition: Edition, action: Queued, place: Place) -> dict[str, object]:
    """Its words and its speaker are as the author has them, until the turn is final."""
    if not words_in(place.words):
        raise InputError("in a turn that is not final, the place is the whole sentence")
    item, stretch = new_id(place.turn, place.seen, (place.start, place.end)), (place.start, place.end)
    for name, (first, *_) in edition.worked(place.turn).items():
        if first.place and overlap(placed(first.place, place.seen) or (0, 0), stretch):
            item = name
    return {"item": item, "quote": place.words.strip(), "speaker": edition.named(action.speaker)}


def _stamps(edition: Edition, number: int, item: str, stretch: Stretch) -> dict[str, object]:
    revision = edition.reading(number).revision
    place = Place(turn=number, seen=revision.turn.text, start=stretch[0], end=stretch[1])
    speaker, time = edition.named(revision.speaker_at(place.start)), revision.turn.spoken_at(place.start)
    return {"item": item, "place": place, "quote": place.words, "speaker": speaker, "time": time}
