"""One debate as its viewers see it: final events once each, and the provisional ones as they stand now. No I/O."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rapidfuzz.distance import Prefix

from ..schemas.events import Event, analysis_event, expand, retraction
from ..schemas.messages import Analysis, DebateMessage, OpenTurns, TaggedTurn, Turn
from ..schemas.notes import Notes, note_events
from ..schemas.side_events import paragraph_events, resolution_event, statement_events
from ..schemas.side_stream import AnalysedResolution, AnalysisRecord, Attachment, TurnAnalysis


class Timeline:
    def __init__(self) -> None:
        # As JSON, which is written once however many viewers there are.
        self.final: list[str] = []
        self.provisional: dict[str, tuple[Event, str]] = {}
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
        self.final += (event.model_dump_json() for event in expand(record))
        for early in self._early.pop(record.turn, []):
            self.add_analysis(early)
        if record.turn in self._open:
            self._redraw()

    def add_analysis(self, record: AnalysisRecord) -> None:
        """Topics are read independently, so an analysis may have to wait for its turn. The first of a kind wins."""
        if isinstance(record, AnalysedResolution):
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

    def _once(self, kind: str, turn: int | None, events: Iterable[DebateMessage]) -> None:
        if (kind, turn) not in self._analysed:
            self._analysed.add((kind, turn))
            self.final += (event.model_dump_json() for event in events)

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
        self.provisional = {event.id: (event, event.model_dump_json()) for event in events}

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
class Cursor:
    """What one viewer has been sent. A slow viewer skips provisional states, never final events."""

    sent: int = 0
    shown: dict[str, tuple[Event, str]] = field(default_factory=dict)

    def advance(self, timeline: Timeline) -> list[str]:
        news = timeline.final[self.sent :]
        self.sent = len(timeline.final)
        news += self._changes(timeline)
        self.shown = timeline.provisional
        return news

    def _changes(self, timeline: Timeline) -> Iterator[str]:
        for name, (event, _) in self.shown.items():
            # A final turn withdraws its provisional events by itself.
            if name not in timeline.provisional and event.turn not in timeline.finished:
                yield retraction(event).model_dump_json()
        for name, current in timeline.provisional.items():
            if name not in self.shown or self.shown[name][1] != current[1]:
                yield current[1]
