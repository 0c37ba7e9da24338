"""The agent that takes notes on tagged turns: links, merged entities, repeats and sentences."""

import asyncio
import logging
from dataclasses import dataclass

from cachetools import LRUCache

from ..analysis.notes.taker import NoteTaker
from ..schemas.messages import Debate, TaggedTurn
from ..schemas.notes import Notes
from ..stream.broker import topics
from ..stream.broker.reader import readable
from ..stream.broker.store import Store
from .archive import Archive
from .deliveries import Delivery, reject

log = logging.getLogger(__name__)


@dataclass
class _Progress:
    taker: NoteTaker
    # The turns whose notes are in Kafka.
    noted: set[int]


class Noting:
    """All its state follows from `hustings.events`, and is rebuilt from there."""

    def __init__(self, store: Store) -> None:
        self._store, self._archive = store, Archive(store)
        self._debates: LRUCache[str, _Progress] = LRUCache(128)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        receipts = []
        # The analysis agent reads the same records, and sends those that it cannot use to the dead letters.
        for delivery, turn in ((each, record) for each in batch for record in readable(TaggedTurn, [each])):
            if turn.debate not in self._debates:
                self._debates[turn.debate] = await self._rebuilt(turn.debate, delivery.offset)
            progress = self._debates[turn.debate]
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
        return _Progress(taker, await self._noted(entry))

    async def _noted(self, entry: Debate) -> set[int]:
        batches = self._store.history(entry, topics.ANALYSIS)
        return {notes.turn async for batch in batches for notes in readable(Notes, batch)}
