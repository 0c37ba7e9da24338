"""The agent that gives provisional tags to turns that are still being spoken."""

import asyncio
import logging
import time
from collections.abc import Awaitable

from cachetools import LRUCache

from ..gguf.provisional import joined, window_start
from ..gguf.tagger import Tagger
from ..schemas.messages import OpenTurns, TaggedTurn, Turn
from ..schemas.speech import Speech
from ..stream.broker import topics
from ..stream.broker.reader import readable
from ..stream.broker.store import Store
from .deliveries import Delivery
from .engine_lock import EngineLock

# In seconds. Faust stops fetching every topic while one agent's queue is full, so no batch may take long.
_STALE, _LONGEST_BATCH = 3.0, 0.1

log = logging.getLogger(__name__)


class Previewing:
    """Takes only each debate's newest text, and gives up the engine after each, so final work never waits long."""

    def __init__(self, store: Store, tagger: Tagger, busy: EngineLock) -> None:
        self._store, self._tagger, self._busy = store, tagger, busy
        self._latest: LRUCache[str, TaggedTurn] = LRUCache(1024)
        # The debate that has waited longest is first.
        self._waiting: dict[bytes, Delivery] = {}

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        self._waiting |= {it.key: it for it in batch if not it.key.endswith(topics.TAGS_KEY.encode())}
        receipts: list[Awaitable[object]] = []
        until = time.monotonic() + _LONGEST_BATCH
        # These tags come back as a batch, which goes on with those that are left.
        while batch and self._waiting and (time.monotonic() < until or not receipts):
            delivery = self._waiting.pop(next(iter(self._waiting)))
            for turn in [turn for record in readable(OpenTurns, [delivery]) for turn in record.turns[-1:]]:
                async with self._busy:
                    fresh = time.time() - delivery.time < _STALE and not self._busy.pressed()
                    tagged = await asyncio.to_thread(self._tag, turn) if fresh else None
                if tagged:
                    receipts.append(await self._store.send(topics.INTERIM, tagged, turn.debate + topics.TAGS_KEY))
        await self._store.delivered(receipts)
        return []

    def _tag(self, turn: Turn) -> TaggedTurn | None:
        earlier = self._latest.get(turn.debate)
        earlier = earlier if earlier and earlier.turn == turn.turn else None
        start = window_start(turn.text, earlier)
        try:
            (recent,) = self._tagger.tag([Speech(speaker=turn.speaker, text=turn.text[start:])])
            tagged = TaggedTurn(
                **dict(turn), **dict(joined(turn.text, earlier, start, recent)), model=self._tagger.name
            )
        except Exception:  # the final turn meets the same failure, and goes to the dead letters with it
            log.exception("No provisional tags for %s", turn.debate)
            return None
        self._latest[turn.debate] = tagged
        return tagged
