"""Follows Kafka once, for every debate that is watched and all its viewers."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager

from aiokafka import ConsumerRecord

from ..schemas.actions import Action
from ..schemas.errors import BrokerError, NoSuchDebate
from ..schemas.messages import Deletion
from .activity import LOOKS_BACK, Activity
from .broker import topics
from .broker.cluster import answered
from .broker.index import ENTRY
from .broker.reader import Offsets, one_of
from .broker.store import Store
from .channel import Channel
from .desk import NewDesk
from .desk.records import record
from .desk.swapping import swap_back
from .metrics import Metrics
from .timeline import Cursor
from .web.frames import FramesProtocol

# In seconds. A page that is loaded again, or a script that sends actions, finds the debate still at hand.
LINGER = 5.0
_SHOWN = (topics.EVENTS, topics.ANALYSIS, topics.ACTIONS, topics.INTERIM, topics.DEBATES)


class Outdated(BrokerError):
    """Some of what a viewer has been sent must not be shown any longer."""


class Broadcaster:
    def __init__(self, store: Store, new_desk: NewDesk) -> None:
        self.store, self.new_desk = store, new_desk
        self.activity = Activity(store)
        self.metrics = Metrics(store, self.activity)
        self._channels: dict[str, Channel] = {}
        self.metrics.watched.set_function(lambda: len(self._channels))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        store = self.store
        starts = await store.reader.ends(store.partitions(*_SHOWN, topics.DEAD_LETTERS))
        starts |= await store.reader.since(store.partitions(topics.TURNS, topics.CAPTIONS), time.time() - LOOKS_BACK)
        tasks = [asyncio.create_task(self._follow(starts)), asyncio.create_task(self.activity.watch(self._tell_health))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _follow(self, starts: Offsets) -> None:
        async with aclosing(self.store.reader.follow(starts)) as batches:
            async for batch in batches:
                news: dict[Channel, list[ConsumerRecord]] = defaultdict(list)
                for stored in batch:
                    self.activity.take(stored)
                    self.metrics.take(stored)
                    if stored.topic == topics.DEBATES and isinstance(entry := one_of(ENTRY, stored), Deletion):
                        self._delete(entry.debate)
                    elif stored.topic in _SHOWN and (channel := self._channels.get(topics.debate_in(stored.key))):
                        news[channel].append(stored)
                for channel, records in news.items():
                    channel.take(records)

    def _delete(self, deleted: str) -> None:
        self.store.deleted.add(deleted)
        for debate, channel in self._channels.items():
            if debate == deleted:
                channel.fail(NoSuchDebate(f"the debate {debate} has been deleted"))
            elif deleted in channel.quoted:
                channel.fail(Outdated("a debate that this one quotes has been deleted: connect again"))

    def _tell_health(self) -> None:
        for health in self.activity.health(self._channels):
            if (channel := self._channels[health.debate]).timeline.set_standing(health):
                channel.wake()

    @asynccontextmanager
    async def channel(self, debate: str) -> AsyncIterator[Channel]:
        """Once it has its history. Raises what kept it from that."""
        if (channel := self._channels.get(debate)) is None or channel.failure:
            channel = self._channels[debate] = Channel(self.store, debate, self.new_desk(debate))
        channel.users += 1
        try:
            await asyncio.shield(channel.opening)
            if channel.failure:
                raise channel.failure
            yield channel
        finally:
            asyncio.get_running_loop().call_later(LINGER, self._release, debate, channel)

    def _release(self, debate: str, channel: Channel) -> None:
        channel.users -= 1
        if not channel.users and self._channels.get(debate) is channel:
            channel.opening.cancel()
            del self._channels[debate]

    async def show(self, debate: str, cursor: Cursor[bytes], outlet: FramesProtocol) -> None:
        """The debate so far, then live, until the viewer is too slow. Each reads at its own pace."""
        async with self.channel(debate) as channel:

            def at_once() -> bool:
                """Waking a task for each of many viewers costs more than writing to it."""
                if not (outlet.keeps_up() and cursor.near(channel.timeline)):
                    return False
                outlet.write_frames(cursor.advance(channel.timeline))
                return True

            with self.metrics.viewers.track_inprogress():
                async with aclosing(_changes(channel, at_once)) as changes:
                    async for _ in changes:
                        if not await outlet.send_frames(cursor.advance(channel.timeline)):
                            self.metrics.dropped.inc()
                            return

    async def act(self, action: Action) -> Action:
        """Returns it as it was stored, once it counts. Raises InputError if it does not."""
        async with self.channel(action.debate) as channel:
            if earlier := channel.desk.way_back(action):
                await swap_back(self.store, action.debate, earlier, action.author)
                await self._until(channel, lambda: channel.desk.replaced_by is not None)
            elif not channel.desk.decided(action):
                await record(self.store, action.debate, [action := channel.desk.checked(action)])
                await self._until(channel, lambda: channel.desk.decided(action))
        return action

    async def _until(self, channel: Channel, done: Callable[[], bool]) -> None:
        async with answered(self.store.url), aclosing(_changes(channel)) as changes:
            async for _ in changes:
                if done():
                    return


async def _changes(channel: Channel, handled: Callable[[], bool] = lambda: False) -> AsyncGenerator[None]:
    """Yields now, and whenever the channel has changed since, unless `handled` has seen to that."""
    channel.waiting[changed := asyncio.Event()] = handled
    try:
        while not channel.failure:
            changed.clear()
            yield
            await changed.wait()
        raise channel.failure
    finally:
        del channel.waiting[changed]
