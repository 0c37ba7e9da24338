"""A debate's captions in Kafka."""

from collections.abc import Iterable

from ...schemas.captions import Caption
from ...schemas.errors import InputError
from ...schemas.messages import Debate
from ..broker import topics
from ..broker.store import Store, readable

SOURCE = "captions"


class UsedId(InputError):
    """A debate whose turns come from elsewhere. Captions would be given the same turn numbers."""


async def reserve(store: Store, debate: str) -> Debate:
    entry = await store.register(debate, SOURCE)
    if entry.source != SOURCE:
        raise UsedId(f"the debate id {debate} already holds a transcript, and cannot take captions: choose another")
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
