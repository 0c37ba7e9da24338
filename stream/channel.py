"""One watched debate: its history from Kafka, and then the live records that it is given."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from aiokafka import ConsumerRecord

from ..schemas.actions import ACTION
from ..schemas.errors import HustingsError
from ..schemas.messages import OpenTurns, TaggedTurn
from ..schemas.notes import Notes, without_quotations
from ..schemas.side_stream import ANALYSIS_RECORD, Attachment
from .attaching import locate
from .broker import topics
from .broker.reader import one_of, readable
from .broker.store import Store
from .desk import Desk
from .desk.records import action_records
from .timeline import Timeline
from .web.frames import text_frame

# So many records of a history are taken before other debates' viewers get their turn.
_AT_A_TIME = 50

log = logging.getLogger(__name__)


class Channel:
    def __init__(self, store: Store, debate: str, desk: Desk) -> None:
        self.timeline, self.desk = Timeline(text_frame), desk
        self.users = 0
        self.waiting: dict[asyncio.Event, Callable[[], bool]] = {}
        # Why it has ended, if it has.
        self.failure: HustingsError | None = None
        # The other debates whose words its repeats hold.
        self.quoted: set[str] = set()
        self._deleted = store.deleted
        # Live records wait here while the history is read. Offsets tell which of them were in it too.
        self._held: list[ConsumerRecord] | None = []
        self._reached: dict[str, int] = {}
        self.opening = asyncio.create_task(self._open(store, debate))

    async def _open(self, store: Store, debate: str) -> None:
        try:
            await store.index()  # for the debates that have been deleted
            entry, attachment = await locate(store, debate)
            if attachment:
                self.timeline.add_attachment(attachment)
            for topic in (topics.EVENTS, topics.ANALYSIS):
                async for batch in store.history(entry, topic):
                    for at in range(0, len(batch), _AT_A_TIME):
                        self._add_all(batch[at : at + _AT_A_TIME])
                        await asyncio.sleep(0)
            self._add_all([record async for record in action_records(store, debate)])
        except HustingsError as error:
            self.failure = error
        held, self._held = self._held or [], None
        self.take(held)

    def take(self, records: list[ConsumerRecord]) -> None:
        if self._held is not None:
            self._held += records
            return
        self._add_all(records)
        try:
            for event in self.desk.changes():
                self.timeline.set_standing(event)
        except Exception:  # the model's tags must go on reaching viewers
            log.exception("A desk's work could not be shown")
        self.wake()

    def fail(self, failure: HustingsError) -> None:
        self.failure = failure
        self.wake()

    def wake(self) -> None:
        for waiting, handled in self.waiting.items():
            if self.failure or not handled():
                waiting.set()

    def _add_all(self, records: Iterable[ConsumerRecord]) -> None:
        for record in records:
            if record.offset >= self._reached.get(record.topic, 0):
                self._reached[record.topic] = record.offset + 1
                self._add(record)

    def _add(self, record: ConsumerRecord) -> None:
        if record.topic == topics.EVENTS:
            for turn in readable(TaggedTurn, [record]):
                self.timeline.add_turn(turn)
                self.desk.add_turn(turn)
        elif record.topic == topics.ANALYSIS and (analysis := one_of(ANALYSIS_RECORD, record)):
            if isinstance(analysis, Notes):
                analysis = without_quotations(analysis, self._deleted)
                self.quoted |= {repeat.earlier.debate for repeat in analysis.repeats}
            self.timeline.add_analysis(analysis)
            self.desk.add_analysis(analysis)
        elif record.topic == topics.ACTIONS and (action := one_of(ACTION, record)):
            self.desk.add_action(action)
        elif record.topic == topics.DEBATES:
            for attachment in readable(Attachment, [record]):
                self.timeline.add_attachment(attachment)
        elif record.topic == topics.INTERIM and record.key.endswith(topics.TAGS_KEY.encode()):
            for turn in readable(TaggedTurn, [record]):
                self.timeline.add_open_tags(turn)
        elif record.topic == topics.INTERIM:
            for turns in readable(OpenTurns, [record]):
                self.timeline.add_open_turns(turns)
