"""A debate's captions in Kafka."""

from collections.abc import Iterable

from ...schemas.captions import Caption
from ...schemas.errors import Conflict
from ...schemas.messages import Debate
from ..broker import topics
from ..broker.reader import readable
from ..broker.store import Store

SOURCE = "captions"


async def reserve(store: Store, debate: str, offsets: dict[str, int] | None = None) -> Debate:
    """Refuses a debate in which new captions would be given the numbers of turns that it has."""
    entry = await store.register(debate, SOURCE, offsets)
    if entry.source != SOURCE:
        raise Conflict(f"the debate id {debate} already holds a transcript, and cannot take captions: choose another")
    home = store.home(topics.CAPTIONS, debate)
    if (await store.reader.beginnings([home]))[home] > entry.offsets[topics.CAPTIONS]:
        raise Conflict(f"the raw captions of {debate} have been erased, so it cannot go on: choose another id")
    return entry


async def publish(store: Store, captions: Iterable[Caption]) -> None:
    """Returns once Kafka has them all, in order."""
    await store.delivered([await store.send(topics.CAPTIONS, caption) for caption in captions])


async def last_caption(store: Store, entry: Debate, feed: str, having: str) -> Caption | None:
    """The feed's last caption in which that field is set."""
    last = None
    async for batch in store.history(entry, topics.CAPTIONS):
        captions = readable(Caption, reversed(batch))
        last = next((found for found in captions if found.feed == feed and getattr(found, having) is not None), last)
    return last


async def positions(store: Store, entry: Debate) -> set[str]:
    batches = store.history(entry, topics.CAPTIONS)
    return {caption.position async for batch in batches for caption in readable(Caption, batch) if caption.position}
