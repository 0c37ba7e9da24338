"""Follows each watched debate in Kafka, once, for all its viewers."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from aiokafka import ConsumerRecord

from ..schemas.messages import OpenTurns, TaggedTurn
from ..schemas.side_stream import Attachment
from .attaching import analysis_record, locate
from .broker import topics
from .broker.store import Store, readable
from .timeline import Cursor, Timeline


class _Channel:
    """History and live records come from one consumer, so there is no seam between them."""

    def __init__(self, store: Store, debate: str) -> None:
        self.timeline = Timeline()
        self.viewers: set[asyncio.Event] = set()
        self.task = asyncio.create_task(self._follow(store, debate))
        self.task.add_done_callback(lambda _: self._wake())

    async def _follow(self, store: Store, debate: str) -> None:
        # Each interim record says all that there is to say, so those before now are of no use.
        starts = await store.ends([store.home(topics.INTERIM, debate)])
        entry, _ = await locate(store, debate)
        starts |= {store.home(topic, debate): entry.offsets[topic] for topic in (topics.EVENTS, topics.ANALYSIS)}
        starts[store.home(topics.DEBATES, debate)] = 0  # a resolution is announced before it is analysed
        async with aclosing(store.follow(debate, starts)) as batches:
            async for batch in batches:
                for record in batch:
                    self._add(record)
                self._wake()

    def _add(self, record: ConsumerRecord) -> None:
        if record.topic == topics.ANALYSIS:
            if analysis := analysis_record(record.value):
                self.timeline.add_analysis(analysis)
        elif record.topic == topics.DEBATES:
            for attachment in readable(Attachment, [record]):
                self.timeline.add_attachment(attachment)
        elif record.topic == topics.EVENTS:
            for turn in readable(TaggedTurn, [record]):
                self.timeline.add_turn(turn)
        elif record.key.endswith(topics.TAGS_KEY.encode()):
            for turn in readable(TaggedTurn, [record]):
                self.timeline.add_open_tags(turn)
        else:
            for turns in readable(OpenTurns, [record]):
                self.timeline.add_open_turns(turns)

    def _wake(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Broadcaster:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[str, _Channel] = {}

    async def events(self, debate: str) -> AsyncGenerator[str, None]:
        """The debate so far, then live, as JSON. Each viewer reads at its own pace, and holds up no other."""
        channel = self._channels.get(debate)
        if channel is None or channel.task.done():
            channel = self._channels[debate] = _Channel(self._store, debate)
        cursor, changed = Cursor(), asyncio.Event()
        channel.viewers.add(changed)
        try:
            while not channel.task.done():
                changed.clear()
                for event in cursor.advance(channel.timeline):
                    yield event
                await changed.wait()
            channel.task.result()
        finally:
            channel.viewers.remove(changed)
            if not channel.viewers:
                channel.task.cancel()
                if self._channels.get(debate) is channel:
                    del self._channels[debate]
