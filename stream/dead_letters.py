"""The messages that could not be used: lists them, and sends them again."""

from contextlib import aclosing

from aiokafka import TopicPartition

from ..schemas.errors import InputError
from ..schemas.messages import DeadLetter
from .broker import topics
from .broker.reader import readable
from .broker.store import Store


async def dead_letters(store: Store) -> dict[str, DeadLetter]:
    """By the place of their message, which is their key."""
    letters: dict[str, DeadLetter] = {}
    async for batch in store.reader.scan(dict.fromkeys(store.partitions(topics.DEAD_LETTERS), 0)):
        for record in batch:
            letters.pop(place := (record.key or b"").decode(errors="replace"), None)
            for letter in readable(DeadLetter, [record]):
                letters[place] = letter
    return dict(sorted(letters.items(), key=lambda it: (it[1].topic, it[1].partition, it[1].offset)))


async def send_again(store: Store, place: str, letter: DeadLetter) -> None:
    """The letter goes only once the copy is stored. If that fails too, it gets a letter of its own."""
    home, original = TopicPartition(letter.topic, letter.partition), None
    if home in store.partitions(*topics.SETTINGS):
        async with aclosing(store.reader.scan({home: letter.offset})) as batches:
            original = next(iter(await anext(batches, [])), None)
    if original is None or original.offset != letter.offset:
        raise InputError(f"{place}: Kafka no longer has the message; --discard removes its letter")
    # Under its old key, compaction would put the copy in the original's place in the order.
    own_key = (
        original.key if home.topic in topics.INPUTS else topics.unique_key(topics.debate_in(original.key)).encode()
    )
    await store.delivered([await store.send_bytes(home, own_key, original.value)])
    await discard(store, place)


async def discard(store: Store, place: str) -> None:
    await store.delivered([await store.send_bytes(store.home(topics.DEAD_LETTERS, place), place.encode(), None)])
