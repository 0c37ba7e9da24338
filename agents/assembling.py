"""The assembler agent: captions in; finished turns, and the open turn's text, out."""

import logging
import time
from collections.abc import Awaitable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from ..schemas.captions import Caption
from ..schemas.errors import BrokerError
from ..schemas.messages import OpenTurns, Turn
from ..stream.broker import topics
from ..stream.broker.store import Store
from ..stream.live.assembler import Assembler
from ..stream.live.topic import reserve
from .deliveries import Delivery, decoded, reject, sent_home, unpack

_FORGET_AFTER = 600.0

log = logging.getLogger(__name__)


@dataclass
class _Live:
    assembler: Assembler
    last: Delivery
    shown: OpenTurns | None = None
    ticked: float = 0.0


class Assembling:
    """All its state follows from the captions topic, silences included, so a new worker makes the same turns."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._debates: dict[str, _Live] = {}

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        closed: dict[str, list[Turn]] = {}
        for delivery in batch:
            caption = await unpack(self._store, delivery, Caption)
            if caption and not await sent_home(self._store, delivery, caption):
                try:
                    turns = (await self._live(caption.debate, delivery)).assembler.add(caption, delivery.time)
                    closed.setdefault(caption.debate, []).extend(turns)
                except BrokerError:
                    raise
                except Exception as error:
                    log.exception("A caption could not be assembled")
                    await reject(self._store, delivery, str(error))
        receipts = [receipt for debate, turns in closed.items() for receipt in await self._publish(debate, turns)]
        await self._store.delivered(receipts + await self._mark_silences())
        # If a worker dies with a turn open and no more captions come, this one tells the next worker about it.
        return [live.last for live in self._debates.values() if live.assembler.deadline is not None]

    async def _live(self, debate: str, delivery: Delivery) -> _Live:
        if debate not in self._debates:
            self._debates[debate] = _Live(await self._recover(debate, delivery.offset), delivery)
        self._debates[debate].last = delivery
        return self._debates[debate]

    async def _recover(self, debate: str, offset: int) -> Assembler:
        """The assembler as it stood before that offset. The turns that it closed by then are already in Kafka."""
        entry = await reserve(self._store, debate, {topics.CAPTIONS: offset})
        assembler = Assembler(debate)
        async with aclosing(self._store.history(entry, topics.CAPTIONS)) as batches:
            async for records in batches:
                for record in records:
                    if record.offset >= offset:
                        return assembler
                    with suppress(Exception):  # it went to the dead letters the first time
                        caption = decoded(record.value, Caption)
                        if record.key == caption.debate.encode():
                            assembler.add(caption, record.timestamp / 1000)
        return assembler

    async def _publish(self, debate: str, closed: list[Turn]) -> list[Awaitable[object]]:
        live, receipts = self._debates[debate], []
        # A closed turn stays provisional until its final tags come. Word times would double each message's size.
        turns = tuple(turn.model_copy(update={"times": ()}) for turn in closed + live.assembler.open_turns())
        shown = OpenTurns(debate=debate, first=live.assembler.closed - len(closed), turns=turns)
        if shown != live.shown:
            live.shown = shown
            receipts.append(await self._store.send(topics.INTERIM, shown))
        return receipts + [await self._store.send(topics.TURNS, turn) for turn in closed]

    async def _mark_silences(self) -> list[Awaitable[object]]:
        """A silence takes effect only through a tick in the topic, where a later worker finds it too."""
        now, receipts = time.time(), []
        for debate, live in list(self._debates.items()):
            if debate in self._store.deleted:
                del self._debates[debate]
            elif live.assembler.deadline is None:
                if now - live.last.time > _FORGET_AFTER:
                    del self._debates[debate]
            elif now >= max(live.assembler.deadline, live.ticked + 1):
                live.ticked = now
                receipts.append(await self._store.send(topics.CAPTIONS, Caption(debate=debate)))
        return receipts
