"""Moves a desk's work, and the captions' times, to the matching words of the official transcript."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ...schemas import actions
from ...schemas.actions import Action, Place, Queued, Reassign, Reword, Tag
from ...schemas.errors import InputError
from ...schemas.speech import Speech
from .edition import Edition
from .moving import WORDS, Move, Stretch, move, overlap, placed, words_in
from .showing import summary

# Of the shorter transcript's words; and of 100, between a stretch and what stands in its place.
_LEAST_SHARED, _LEAST_LIKENESS = 0.3, 60
_NOT_FOUND = "the official transcript has other words there, or none"


class Official:
    def __init__(self, edition: Edition, turns: Sequence[Speech]) -> None:
        self._edition, self._turns = edition, turns
        self._captions = [edition.revision(number).turn for number in sorted(edition.turns)]
        old, new = ("\n".join(turn.text for turn in side) for side in (self._captions, turns))
        self._old, self._new = ([0, *accumulate(len(it.text) + 1 for it in side)] for side in (self._captions, turns))
        self._begins = {turn.turn: at for turn, at in zip(self._captions, self._old, strict=False)}
        self._move = Move(old, new)
        if len(self._move.kept) <= _LEAST_SHARED * min(len(words_in(old)), len(words_in(new))):
            raise InputError(f"that is not a transcript of {edition.debate}: too few of their words are the same")

    def timed(self) -> list[Speech]:
        """On the captions' clock, to which the recording's offset belongs. With none, they keep their own."""
        marks: list[dict[float, int]] = [{} for _ in self._turns]
        for old, new in self._move.kept:
            was, now = bisect_right(self._old, old) - 1, bisect_right(self._new, new) - 1
            if (time := self._captions[was].spoken_at(old - self._old[was])) is not None:
                marks[now].setdefault(time, new - self._new[now])
        if not any(marks):
            return list(self._turns)
        times = [tuple((at, time) for time, at in each.items()) for each in marks]
        return [
            turn.model_copy(update={"start": own[0][1] if own else None, "end": None, "times": own})
            for turn, own in zip(self._turns, times, strict=True)
        ]

    def moved(self, debate: str) -> Iterator[Action]:
        """What cannot be placed becomes an item of the queue that has no place, so that nothing is lost."""
        log, places = self._edition.log, dict[str | None, Place | None]()
        for action in log.accepted.values():
            if action.id in log.undone or isinstance(action, actions.Undo | actions.Swap):
                continue
            if isinstance(action, Queued):
                if action.item not in places:
                    places[action.item] = self._sentence(action)
                moved: list[Action] = [action.model_copy(update={"place": places[action.item]})]
            elif isinstance(action, Reword):
                moved = self._reworded(action)
            elif isinstance(action, Reassign):
                moved = self._reassigned(action)
            elif isinstance(action, Tag | actions.Untag):
                moved = self._tagged(action)
            else:
                moved = [action]
            yield from (it.model_copy(update={"debate": debate, "moved": True}) for it in moved)

    def _sentence(self, action: Queued) -> Place | None:
        if not action.place or action.place.turn not in self._edition.turns:
            return None
        return self._like(action.place.turn, self._edition.reading(action.place.turn).stretch_of([action]))

    def _place(self, number: int, stretch: Stretch | None) -> Place | None:
        """Of a stretch of a corrected caption turn: in the official turn that holds most of it."""
        found = stretch and self._move.stretch(*(self._begins[number] + at for at in stretch))
        if not found:
            return None
        first, last = (bisect_right(self._new, at) - 1 for at in (found[0], found[1] - 1))
        turn = max(range(first, last + 1), key=lambda it: overlap(found, (self._new[it], self._new[it + 1])))
        text, begins = self._turns[turn].text, self._new[turn]
        return Place(turn=turn, seen=text, start=max(found[0] - begins, 0), end=min(found[1] - begins, len(text)))

    def _like(self, number: int, stretch: Stretch | None) -> Place | None:
        """The same, if the words there are much the same."""
        if not (stretch and (place := self._place(number, stretch))):
            return None
        texts = (" ".join(words_in(text)) for text in (self._edition.text(number)[slice(*stretch)], place.words))
        return place if fuzz.ratio(*texts) >= _LEAST_LIKENESS else None

    def _tagged(self, action: Tag | actions.Untag) -> list[Action]:
        number, text = action.place.turn, self._edition.text(action.place.turn)
        if (place := self._like(number, placed(action.place, text))) is None:
            return _unplaced(action, _NOT_FOUND)
        fields: dict[str, object] = {"place": place}
        if isinstance(action, Tag) and action.was:
            was = self._place(number, move(action.place.seen, text).stretch(*action.was))
            fields["was"] = (was.start, was.end) if was and was.turn == place.turn else None
        return [action.model_copy(update=fields)]

    def _reassigned(self, action: Reassign) -> list[Action]:
        """It is needed only where the official transcript names nobody, or makes the same mistake."""
        number, named = action.place.turn, self._edition.named
        text = self._edition.text(number)
        at = move(action.place.seen, text).offset(action.place.start)
        after = min([len(text), *(it.start for it in self._edition.revision(number).voices if it.start > at)])
        if (place := self._like(number, (at, after))) is None:
            return _unplaced(action, _NOT_FOUND)
        theirs = named(self._turns[place.turn].speaker)
        official, ours, mistaken = (set(words_in(name)) for name in (theirs, named(action.name), action.speaker))
        if official and (official <= ours or ours <= official):
            return []
        if official and not (mistaken and (official <= mistaken or mistaken <= official)):
            return _unplaced(action, f"the official transcript gives those words to {theirs}")
        # The official turn may run on to either side of the words that were reassigned.
        moved: list[Action] = [action.model_copy(update={"kind": "split", "place": place})]
        if words_in(place.seen[place.end :]):
            rest = {"kind": "split", "id": f"{action.id[:60]}-1", "name": theirs or "Unnamed"}
            resumes = next(WORDS.finditer(place.seen, place.end)).start()
            moved.append(
                action.model_copy(update=rest | {"place": place.model_copy(update={"start": resumes, "end": resumes})})
            )
        return moved

    def _reworded(self, action: Reword) -> list[Action]:
        """Change by change: one that the official transcript has made too is dropped, and one that it lacks is made."""
        place, moved, missed = action.place, list[Action](), False
        fixed = place.seen[: place.start] + action.text + place.seen[place.end :]
        old, new, spans = words_in(place.seen), words_in(fixed), [word.span() for word in WORDS.finditer(fixed)]
        carry = move(fixed, self._edition.text(place.turn))
        for number, (tag, a, b, c, d) in enumerate(Levenshtein.opcodes(old, new).as_list()):
            if tag == "equal":
                continue
            if a == b or c == d:  # words that one side lacks are found by their neighbours
                left, right = min(c, 1), min(len(new) - d, 1)
                a, b, c, d = a - left, b + right, c - left, d + right
            stretch = (spans[c][0], spans[d - 1][1]) if c < d else (0, 0)
            found = self._place(place.turn, carry.stretch(*stretch))
            if found and words_in(found.words) == old[a:b]:
                fields = {"id": f"{action.id[:56]}-{number}", "place": found, "text": fixed[slice(*stretch)]}
                moved.append(action.model_copy(update=fields))
            elif not found or words_in(found.words) != new[c:d]:
                missed = True
        return moved + (_unplaced(action, _NOT_FOUND) if missed else [])


def _unplaced(action: Reword | Reassign | Tag | actions.Untag, reason: str) -> list[Action]:
    quote = action.place.words or action.place.seen[action.place.start :][:200]
    fields = {"id": f"{action.id[:56]}-lost", "item": f"lost-{action.id[:56]}", "place": None, "quote": quote}
    return [
        actions.Note.model_validate(
            dict(action) | fields | {"kind": "note", "text": f"{summary(action)}, but {reason}"}
        )
    ]
