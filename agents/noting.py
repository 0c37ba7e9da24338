"""The agent that takes notes on tagged turns: links, merged entities, repeats and sentences."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from dataclasses import dataclass

from cachetools import TLRUCache

from ..analysis.notes.taker import NoteTaker
from ..schemas.messages import Debate, TaggedTurn
from ..schemas.notes import Notes
from ..stream.broker import topics
from ..stream.broker.reader import readable
from ..stream.broker.store import Store
from .archive import Archive
from .deliveries import Delivery, reject

# In seconds.
_SHORTEST_STAY, _LONGEST_STAY = 20, 900

log = logging.getLogger(__name__)


@dataclass
class _Progress:
    taker: NoteTaker
    # The turns whose notes are in Kafka.
    noted: set[int]
    created: float


def _kept_until(_: str, progress: _Progress, now: float) -> float:
    """For twice as long as it has been going, so that a replay at once soon leaves memory, and a live debate stays."""
    return now + min(max(2 * (time.time() - progress.created), _SHORTEST_STAY), _LONGEST_STAY)


class Noting:
    """All its state follows from `hustings.events`, and is rebuilt from there."""

    def __init__(self, store: Store) -> None:
        self._store, self._archive = store, Archive(store)
        self._debates: TLRUCache[str, _Progress] = TLRUCache(128, _kept_until)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        receipts: list[Awaitable[object]] = []
        # The analysis agent reads the same records, and sends those that it cannot use to the dead letters.
        for delivery, turn in ((each, record) for each in batch for record in readable(TaggedTurn, [each])):
            if (progress := self._debates.get(turn.debate)) is None:
                await self._store.delivered(receipts)  # which of its turns have notes is read from Kafka
                progress = await self._rebuilt(turn.debate, delivery.offset)
            self._debates[turn.debate] = progress
            if turn.turn in progress.taker.statements.turns:
                continue  # tagged twice, and its first record counts
            try:
                notes = await asyncio.to_thread(progress.taker.note, turn, relate=turn.turn not in progress.noted)
            except Exception as error:
                log.exception("No notes for turn %s of %s", turn.turn, turn.debate)
                await reject(self._store, delivery, f"no notes for turn {turn.turn}, as the analysis failed: {error}")
                continue
            if turn.turn not in progress.noted:
                key = topics.unique_key(turn.debate, turn.turn, notes.kind)
                receipts.append(await self._store.send(topics.ANALYSIS, notes, key))
        await self._store.delivered(receipts)
        return []

    async def _rebuilt(self, debate: str, offset: int) -> _Progress:
        """As it stood before the record at that offset."""
        entry, _ = await self._store.locate(debate)
        taker = NoteTaker(await self._archive.before(entry))
        async for batch in self._store.history(entry, topics.EVENTS):
            earlier = readable(TaggedTurn, [record for record in batch if record.offset < offset])
            await asyncio.to_thread(taker.catch_up, earlier)
        return _Progress(taker, await self._noted(entry), entry.created)

    async def _noted(self, entry: Debate) -> set[int]:
        batches = self._store.history(entry, topics.ANALYSIS)
        return {notes.turn async for batch in batches for notes in readable(Notes, batch)}
