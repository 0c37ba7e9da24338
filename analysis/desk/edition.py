"""A debate as it stands: the model's records, and the actions laid over them."""

from collections import defaultdict
from collections.abc import Iterator

from ...schemas.actions import Action, Authored, Correction, NameSpeaker, Prepare, Queued
from ...schemas.brief import Brief
from ...schemas.desk_events import DeskEvent, ItemEvent, Playback
from ...schemas.messages import TaggedTurn
from ...schemas.notes import Notes, Sentence
from ...schemas.side_stream import AnalysedResolution, AnalysisRecord, Retagged
from .log import Log
from .queue import Reading, Suggestion, items, on_air
from .revising import Revision, inherited, revised
from .showing import sentences_of
from .suggesting import Suggester


class Edition:
    def __init__(self, debate: str) -> None:
        self.debate, self.log, self.brief = debate, Log(), Brief()
        self.turns: dict[int, TaggedTurn] = {}
        # By turn, or under None the resolution, and then by kind. The first of each counts.
        self.analysis: dict[int | None, dict[str, AnalysisRecord]] = defaultdict(dict)
        self._retagged: dict[tuple[int, str], Retagged] = {}
        self._suggester = Suggester(self.brief)
        self._names: dict[str, str] = {}
        self._readings: dict[int, Reading] = {}
        self._items: dict[int | None, list[str]] = defaultdict(list)

    def add_turn(self, turn: TaggedTurn) -> None:
        self.turns.setdefault(turn.turn, turn)

    def add_analysis(self, record: AnalysisRecord) -> set[int | None]:
        """Returns the turns that may now read otherwise, as `add_action` does."""
        if isinstance(record, Retagged):
            self._retagged.setdefault((record.turn, record.text), record)
        else:
            self.analysis[None if isinstance(record, AnalysedResolution) else record.turn].setdefault(
                record.kind, record
            )
        if not isinstance(record, Retagged | Notes):
            return set()
        self._readings.pop(record.turn, None)
        return {record.turn}

    def add_action(self, action: Action) -> set[int | None]:
        changed = self.log.add(action)
        if isinstance(changed, Correction):
            self._readings.pop(changed.place.turn, None)
            return {changed.place.turn}
        if isinstance(changed, Queued):
            first = self.log.items[item := changed.item or changed.id][0]
            turn = first.place.turn if first.place else None
            if item not in self._items[turn]:
                self._items[turn].append(item)
            return {turn}
        if isinstance(changed, Prepare):
            self.brief = [Brief(), *(it.brief for it in self.log.standing(Prepare))][-1]
            self._suggester = Suggester(self.brief)
            self._readings.clear()
        if isinstance(changed, Prepare | NameSpeaker):
            roster = {label.lower(): it.name for it in self.brief.roster for label in (it.name, *it.aliases)}
            given = {it.label.lower(): roster.get(it.name.lower(), it.name) for it in self.log.standing(NameSpeaker)}
            self._names = roster | given
            return {*self._items, *self.turns}
        return set()

    def named(self, label: str) -> str:
        return self._names.get(label.lower(), label)

    def text(self, number: int) -> str:
        return self.log.texts.get(number, self.turns[number].text)

    def retagging(self, number: int) -> bool:
        return self.text(number) != self.turns[number].text and (number, self.text(number)) not in self._retagged

    def revision(self, number: int) -> Revision:
        spoken, text = self.turns[number], self.text(number)
        tags = spoken if text == spoken.text else self._retagged.get((number, text))
        return revised(spoken, text, tags, list(self.log.standing(Correction, self.log.corrections.get(number, ()))))

    def notes(self, number: int) -> Notes | None:
        notes = self.analysis[number].get("notes")
        return notes if isinstance(notes, Notes) else None

    def reading(self, number: int) -> Reading:
        if number not in self._readings:
            revision = self.revision(number)
            sentences = sentences_of(revision, self.notes(number))
            self._readings[number] = Reading(revision, sentences, list(self._suggestions(revision, sentences)))
        return self._readings[number]

    def _suggestions(self, revision: Revision, sentences: list[Sentence]) -> Iterator[Suggestion]:
        turn, notes = revision.turn, self.notes(revision.turn.turn)
        # `Jack` is a hit for `Kennedy` where the two have been merged.
        fullest = {it.entity: it.name for it in notes.references} if notes and self.brief.watchlist else {}
        names = (
            [(span.start, fullest[name]) for span, name in inherited(revision).items() if name in fullest]
            if fullest
            else []
        )
        for it in sentences:
            words = turn.text[it.start : it.end]
            watched = self._suggester.watched([words, *(name for at, name in names if it.start <= at < it.end)])
            if (checks := self._suggester.checks(words)) or watched:
                yield Suggestion((it.start, it.end), watched, checks)

    def worked(self, number: int | None) -> dict[str, list[Queued]]:
        """The turn's items that people have acted on, each with its actions."""
        standing = (
            (item, list(self.log.standing(Queued, self.log.items[item]))) for item in self._items.get(number, ())
        )
        return {item: actions for item, actions in standing if actions}

    def items(self, number: int | None) -> list[ItemEvent]:
        """Nothing that a moderator says is suggested."""
        worked = self.worked(number)
        if not (worked or self.brief.watchlist or self.brief.checks):
            return []
        moderators = {it.name for it in self.brief.roster if it.moderator}
        if number is not None and number not in self.turns:
            return [it.model_copy(update={"turn": number}) for it in items(self.debate, None, worked, self.named)]
        found = items(self.debate, None if number is None else self.reading(number), worked, self.named)
        return [it for it in found if it.status != "suggested" or it.speaker not in moderators]

    def loose_items(self) -> list[ItemEvent]:
        """Those with no place: their words are gone, or are still being spoken."""
        return [it for number in list(self._items) for it in self.items(number) if it.start is None]

    def desk_event(self) -> DeskEvent:
        brief, recording = self.brief, self.brief.recording
        return DeskEvent(
            debate=self.debate,
            id=f"{self.debate}/desk",
            title=brief.title,
            publisher=brief.publisher,
            roster=brief.roster,
            names=self._names,
            recording=recording and Playback(link=recording.link, offset=recording.offset),
            on_air=on_air(self.log.standing(Authored)),
            replaced_by=self.log.replaced_by,
        )
