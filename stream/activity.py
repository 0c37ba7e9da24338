"""Which debates are being spoken, and whether the workers keep up with them."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from aiokafka import ConsumerRecord, TopicPartition
from cachetools import TTLCache

from ..schemas.captions import Caption
from ..schemas.desk_events import HealthEvent
from ..schemas.errors import BrokerError
from .broker import topics
from .broker.cluster import administering, answered, committed
from .broker.reader import readable
from .broker.store import Store
from .live.assembler import SILENCE

# In seconds. After so long with no speech a debate is over, and its silence no alarm.
LOOKS_BACK = 600
# A replayed turn can last minutes.
_LIVE = 180
_SILENT, _LAGGING = 30, 10
_POLL, _PATIENCE = 1.0, 5.0
_MOST_DEBATES, _MOST_WAITING = 100_000, 50_000


class _Waiting(NamedTuple):
    offset: int
    since: float
    debate: str


class Activity:
    def __init__(self, store: Store) -> None:
        self.reachable = True
        self._store = store
        # When each debate was last heard, and when in captions.
        self._heard: TTLCache[str, float] = TTLCache(_MOST_DEBATES, LOOKS_BACK)
        self._captioned: TTLCache[str, float] = TTLCache(_MOST_DEBATES, LOOKS_BACK)
        # The inputs that their worker has not committed. The oldest are what counts.
        self._waiting: dict[TopicPartition, deque[_Waiting]] = defaultdict(deque)
        self._oldest: dict[str, float] = {}
        self._polled = asyncio.Event()

    def take(self, record: ConsumerRecord) -> None:
        if record.topic not in (topics.TURNS, topics.CAPTIONS):
            return
        debate, at = topics.debate_in(record.key), record.timestamp / 1000
        if record.topic == topics.TURNS:
            self._heard[debate] = at
        elif any(caption.content for caption in readable(Caption, [record])):
            self._heard[debate] = self._captioned[debate] = at
        # The assembler holds on to a turn's last caption until a silence has closed the turn.
        due = at + SILENCE * (record.topic == topics.CAPTIONS)
        if len(waiting := self._waiting[TopicPartition(record.topic, record.partition)]) < _MOST_WAITING:
            waiting.append(_Waiting(record.offset, due, debate))

    def live(self, debate: str, created: float) -> bool:
        return time.time() - self._heard.get(debate, created) < _LIVE

    def lag(self) -> float:
        """For how many seconds the oldest speech has been waiting for its tags."""
        return max([0, *(time.time() - since for since in self._oldest.values())])

    def health(self, debates: Iterable[str]) -> Iterator[HealthEvent]:
        now = time.time()
        for debate in debates:
            heard = self._captioned.get(debate, 0)
            feed = "live" if now - heard < _SILENT else "silent" if now - heard < LOOKS_BACK else "idle"
            fields = {
                "feed": feed if self.reachable else "unreachable",
                "heard": heard if feed == "silent" else None,
                "lagging": now - self._oldest.get(debate, now) > _LAGGING,
            }
            yield HealthEvent.model_validate({"debate": debate, "id": f"{debate}/health"} | fields)

    async def drained(self) -> None:
        """Returns once all the speech that Kafka has is tagged."""
        while True:
            self._polled.clear()
            await self._polled.wait()
            if not any(self._waiting.values()) or not self.reachable:
                return

    async def watch(self, polled: Callable[[], None]) -> None:
        """For ever: asks how far the workers have come."""
        while True:
            try:
                async with administering(self._store.url) as admin:
                    while True:
                        async with answered(self._store.url, _PATIENCE):
                            done = await committed(admin, "tagger") | await committed(admin, "assembler")
                        self._settle(done)
                        await self._rest(True, polled)
            except BrokerError:
                await self._rest(False, polled)

    def _settle(self, done: dict[TopicPartition, int]) -> None:
        self._oldest = {}
        for home, waiting in self._waiting.items():
            while waiting and waiting[0].offset < done.get(home, 0):
                waiting.popleft()
            for _, since, debate in waiting:
                self._oldest[debate] = min(since, self._oldest.get(debate, since))

    async def _rest(self, reachable: bool, polled: Callable[[], None]) -> None:
        self.reachable = reachable
        self._polled.set()
        polled()
        await asyncio.sleep(_POLL)
