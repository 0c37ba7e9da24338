"""The tagger agent: turns in, one record with all its spans out."""

import logging
from collections.abc import Awaitable

from cachetools import LRUCache

from ..gguf.tagger import Tagger
from ..schemas.errors import BrokerError, InputError
from ..schemas.messages import TaggedTurn, Turn
from ..stream.broker import topics
from ..stream.broker.reader import readable
from ..stream.broker.store import Store
from .deliveries import Delivery, reject, sent_home, unpack
from .engine_lock import EngineLock
from .gathering import gathered
from .ledger import Ledger

# Seconds that a result may wait for others of its batch. Each write to Kafka wakes the broker and every reader.
_PATIENCE = 0.3

log = logging.getLogger(__name__)


class Tagging:
    def __init__(self, store: Store, tagger: Tagger, busy: EngineLock) -> None:
        self._store, self._tagger, self._busy = store, tagger, busy
        self._ledgers: LRUCache[str, Ledger] = LRUCache(1024)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        admitted = [(delivery, turn) for delivery in batch if (turn := await self._admit(delivery))]
        if not admitted:
            return []
        receipts: list[Awaitable[object]] = []
        async with self._busy:
            self._busy.began(min(delivery.time for delivery, _ in admitted))
            if await self._tag([turn for _, turn in admitted], receipts):
                # One at a time, to find the turn that the engine fails on.
                for delivery, turn in admitted[len(receipts) :]:
                    if failure := await self._tag([turn], receipts):
                        await reject(self._store, delivery, f"the engine failed: {failure}")
                        self._ledgers.pop(turn.debate, None)
        await self._store.delivered(receipts)
        return []

    async def _admit(self, delivery: Delivery) -> Turn | None:
        """The turn with its number, if it is new and this worker's to tag."""
        turn = await unpack(self._store, delivery, Turn)
        if turn is None:
            return None
        if turn.turn is None and turn.origin is None:
            turn = turn.model_copy(update={"origin": delivery.place})
        if await sent_home(self._store, delivery, turn):
            return None
        try:
            number = (await self._ledger(turn.debate)).admit(turn)
        except InputError as error:
            await reject(self._store, delivery, str(error))
            return None
        return None if number is None else turn.model_copy(update={"turn": number})

    async def _ledger(self, debate: str) -> Ledger:
        if debate not in self._ledgers:
            ledger = Ledger()
            async for records in self._store.history(await self._store.register(debate, "producer"), topics.EVENTS):
                for record in readable(TaggedTurn, records):
                    ledger.note(record, record.turn)
            self._ledgers[debate] = ledger
        return self._ledgers[debate]

    async def _tag(self, turns: list[Turn], receipts: list[Awaitable[object]]) -> Exception | None:
        """Sends the results as they come. Returns what stopped the engine, if anything did."""
        try:
            records = (
                TaggedTurn(**dict(turn), **dict(annotation), model=self._tagger.name)
                for turn, annotation in zip(turns, self._tagger.tag(turns), strict=True)
            )
            async for group in gathered(records, len(turns), _PATIENCE):
                for record in group:
                    key = topics.unique_key(record.debate, record.turn)
                    receipts.append(await self._store.send(topics.EVENTS, record, key))
        except BrokerError:
            raise
        except Exception as error:
            log.exception("The engine failed")
            return error
        return None
