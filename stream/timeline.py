"""One debate as its viewers see it: final events once each, and the provisional ones as they stand now. No I/O."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from rapidfuzz.distance import Prefix

from ..schemas.desk_events import HealthEvent, StandingEvent
from ..schemas.events import Event, analysis_event, expand, retraction
from ..schemas.messages import Analysis, OpenTurns, TaggedTurn, Turn
from ..schemas.notes import NoteEvent, Notes, note_events
from ..schemas.side_events import SideEvent, paragraph_events, resolution_event, statement_events
from ..schemas.side_stream import AnalysedResolution, AnalysisRecord, Attachment, Retagged, TurnAnalysis, Work

_FEW_EVENTS = 200


def kind_of(event: Event | SideEvent | NoteEvent) -> str:
    """Final events of one kind have the same order for every viewer, whichever broadcaster it has."""
    return event.kind if event.type == "analysis" else event.type


class Timeline[Sent]:
    """`pack` makes what is sent of an event's JSON, once however many viewers there are."""

    def __init__(self, pack: Callable[[str], Sent]) -> None:
        self.pack = pack
        self.final: list[Sent] = []
        self.kinds: list[str] = []
        self.provisional: dict[str, tuple[Event, Sent]] = {}
        # A desk's work and the feed's health, in the order of their last change, each with the count of changes then.
        self.standing: dict[str, tuple[int, bool, Sent]] = {}
        self.changes = 0
        self.finished: set[int] = set()
        # The kind of each analysis that has been added, and its turn.
        self._analysed: set[tuple[str, int | None]] = set()
        self._early: dict[int, list[TurnAnalysis]] = {}
        self._open: dict[int, Turn] = {}
        self._open_tags: dict[int, TaggedTurn] = {}

    def add_turn(self, record: TaggedTurn) -> None:
        """The first record for a turn wins, whole."""
        if record.turn in self.finished:
            return
        self.finished.add(record.turn)
        self._finish(expand(record))
        for early in self._early.pop(record.turn, []):
            self.add_analysis(early)
        if record.turn in self._open:
            self._redraw()

    def add_analysis(self, record: AnalysisRecord | Work) -> None:
        """Topics are read independently, so an analysis may have to wait for its turn. The first of a kind wins."""
        if isinstance(record, Retagged):
            return  # it reaches viewers in a revision
        if isinstance(record, Work):
            for event in record.events:
                self.set_standing(event)
        elif isinstance(record, AnalysedResolution):
            self.add_attachment(record.attachment)
            self._once(record.kind, None, paragraph_events(record))
        elif record.turn not in self.finished:
            self._early.setdefault(record.turn, []).append(record)
        elif isinstance(record, Notes):
            self._once(record.kind, record.turn, note_events(record))
        else:
            events = [analysis_event(record)] if isinstance(record, Analysis) else statement_events(record)
            self._once(record.kind, record.turn, events)

    def add_attachment(self, record: Attachment) -> None:
        self._once("attachment", None, [resolution_event(record)])

    def _once(self, kind: str, turn: int | None, events: Iterable[Event | SideEvent | NoteEvent]) -> None:
        if (kind, turn) not in self._analysed:
            self._analysed.add((kind, turn))
            self._finish(events)

    def _finish(self, events: Iterable[Event | SideEvent | NoteEvent]) -> None:
        for event in events:
            self.final.append(self.pack(event.model_dump_json()))
            self.kinds.append(kind_of(event))

    def set_standing(self, event: StandingEvent) -> bool:
        """Returns whether it is news."""
        sent = self.pack(event.model_dump_json())
        if event.id in self.standing and self.standing[event.id][2] == sent:
            return False
        self.changes += 1
        self.standing.pop(event.id, None)
        self.standing[event.id] = self.changes, isinstance(event, HealthEvent), sent
        return True

    def add_open_turns(self, record: OpenTurns) -> None:
        self._open = {number: turn for number, turn in self._open.items() if number < record.first}
        self._open |= enumerate(record.turns, record.first)
        self._redraw()

    def add_open_tags(self, record: TaggedTurn) -> None:
        self._open_tags[record.turn] = record
        self._redraw()

    def _redraw(self) -> None:
        self._open = {number: turn for number, turn in self._open.items() if number not in self.finished}
        self._open_tags = {number: tags for number, tags in self._open_tags.items() if number in self._open}
        events = (event for number in self._open for event in self._as_it_stands(number))
        self.provisional = {event.id: (event, self.pack(event.model_dump_json())) for event in events}

    def _as_it_stands(self, number: int) -> Iterator[Event]:
        """Tags trail the text, and hold only as far as the text that they were made for still stands."""
        turn = self._open[number]
        fields = {**dict(turn), "turn": number, "model": ""}
        agreed = 0
        if tags := self._open_tags.get(number):
            agreed = Prefix.similarity(turn.text, tags.text)
            fields["arguments"] = [span for span in tags.arguments if span.end <= agreed]
            fields["entities"] = [span for span in tags.entities if span.end <= agreed]
        return expand(TaggedTurn.model_validate(fields), final=False, tagged=agreed)


@dataclass
class Cursor[Sent]:
    """What one viewer has been sent. A slow viewer skips provisional states, never final events."""

    # How many final events of each kind it had before this connection, and has yet to be spared.
    had: Counter[str] = field(default_factory=Counter)
    health: bool = False
    sent: int = 0
    changes: int = 0
    shown: dict[str, tuple[Event, Sent]] = field(default_factory=dict)

    def near(self, timeline: Timeline[Sent]) -> bool:
        return len(timeline.final) - self.sent + timeline.changes - self.changes <= _FEW_EVENTS

    def advance(self, timeline: Timeline[Sent]) -> list[Sent]:
        """A desk's work comes first, so that a late viewer never shows what has been corrected."""
        news = self._standing(timeline) if self.changes < timeline.changes else []
        news += self._unseen(timeline) if self.had else timeline.final[self.sent :]
        if self.shown is not timeline.provisional:
            news += self._changes(timeline)
        self.sent, self.changes, self.shown = len(timeline.final), timeline.changes, timeline.provisional
        return news

    def _standing(self, timeline: Timeline[Sent]) -> list[Sent]:
        latest = takewhile(lambda entry: entry[0] > self.changes, reversed(timeline.standing.values()))
        return [sent for _, is_health, sent in latest if self.health or not is_health][::-1]

    def _unseen(self, timeline: Timeline[Sent]) -> Iterator[Sent]:
        for kind, sent in zip(timeline.kinds[self.sent :], timeline.final[self.sent :], strict=True):
            if self.had[kind]:
                self.had[kind] -= 1
            else:
                yield sent
        self.had = +self.had

    def _changes(self, timeline: Timeline[Sent]) -> Iterator[Sent]:
        for name, (event, _) in self.shown.items():
            # A final turn withdraws its provisional events by itself.
            if name not in timeline.provisional and event.turn not in timeline.finished:
                yield timeline.pack(retraction(event).model_dump_json())
        for name, current in timeline.provisional.items():
            if name not in self.shown or self.shown[name][1] != current[1]:
                yield current[1]
