"""The analysis agent. It has its own process, group and topic, so it never delays the tags."""

from ..analysis.mentions import analyse
from ..schemas.messages import TaggedTurn
from ..stream.broker import topics
from ..stream.broker.store import Store
from .deliveries import Delivery, unpack


async def analyse_turns(store: Store, batch: list[Delivery]) -> list[Delivery]:
    receipts = []
    for delivery in batch:
        if turn := await unpack(store, delivery, TaggedTurn, topics.MAX_RECORD_BYTES):
            # One key for each input, so compaction never puts a later record's analysis in the first one's place.
            key = f"{turn.debate}/{turn.turn}/{delivery.offset}"
            receipts.append(await store.send(topics.ANALYSIS, analyse(turn), key))
    await store.delivered(receipts)
    return []
