"""Deletes a debate: at once from every view, by a flag in the index, and then from the compacted topics."""

import asyncio
import time

from ..schemas.errors import NoSuchDebate
from ..schemas.messages import Deletion
from .broker import topics
from .broker.store import HEEDS_DELETIONS_WITHIN, Store
from .dead_letters import dead_letters, discard

RESULTS = (topics.EVENTS, topics.ANALYSIS, topics.ACTIONS, topics.DEBATES)


async def family_of(store: Store, debate: str) -> list[str]:
    """With its official transcripts, or its captions."""
    index = await store.index()
    if entry := index.debates.get(debate):
        return [name for name, other in index.debates.items() if other.family == entry.family]
    if debate in index.desks or debate in index.attachments or debate in index.deleted:
        return [debate]
    raise NoSuchDebate(f"there is no debate {debate}")


async def delete(store: Store, debates: list[str]) -> None:
    """May be run again, to finish. Their entries in the index stay: an id, a time and a hash."""
    for debate in (new := set(debates) - store.deleted):
        await store.publish(topics.DEBATES, Deletion(debate=debate, deleted=time.time()), f"{debate}/deleted")
    await asyncio.sleep(2 * HEEDS_DELETIONS_WITHIN if new else 0)
    for debate in debates:
        kept = {debate.encode(), f"{debate}/deleted".encode()}
        for home in (store.home(topic, debate) for topic in RESULTS):
            scan = store.reader.scan({home: 0}, debate)
            standing = {it.key: it.value is not None async for batch in scan for it in batch}
            doomed = (
                key for key, stands in standing.items() if stands and not (home.topic == topics.DEBATES and key in kept)
            )
            await store.delivered([await store.send_bytes(home, key, None) for key in doomed])
    for place, letter in (await dead_letters(store)).items():
        if letter.debate in debates:
            await discard(store, place)
