"""Kafka as the store of debates: writing a debate's records, and reading them back without scanning the archive."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Iterable
from contextlib import aclosing, asynccontextmanager

from aiokafka import AIOKafkaProducer, ConsumerRecord, TopicPartition
from aiokafka.partitioner import DefaultPartitioner

from ...schemas.errors import NoSuchDebate
from ...schemas.messages import Debate, DebateMessage, Message
from . import topics
from .cluster import answered, create_topics
from .index import Index
from .reader import Reader
from .security import security_of

# In seconds: how old a worker's list of deleted debates may be.
HEEDS_DELETIONS_WITHIN = 1.0


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Store]:
    """Creates any topic that is missing."""
    await create_topics(url)
    producer = AIOKafkaProducer(
        **security_of(url).client_options(), enable_idempotence=True, max_request_size=topics.MAX_RECORD_BYTES
    )
    try:
        async with answered(url):
            await producer.start()
            counts = {topic: len(await producer.partitions_for(topic)) for topic in topics.SETTINGS}
        async with aclosing(store := Store(url, producer, counts)):
            yield store
    finally:
        # `stop` first waits for every record to be delivered, which a lost broker never lets happen.
        await asyncio.wait([asyncio.create_task(producer.stop())], timeout=2)


class Store:
    def __init__(self, url: str, producer: AIOKafkaProducer, partition_counts: dict[str, int]) -> None:
        self.url, self._producer, self._counts = url, producer, partition_counts
        self.reader = Reader(url, self.partitions(*partition_counts))
        self._index = Index(self.reader)
        # As the index stood when it was last read.
        self.deleted = self._index.deleted

    async def aclose(self) -> None:
        await self.reader.close()

    def partitions(self, *names: str) -> list[TopicPartition]:
        return [TopicPartition(topic, number) for topic in names for number in range(self._counts[topic])]

    def home(self, topic: str, name: str) -> TopicPartition:
        """A debate's partition: the one that Kafka's own producers choose for its id as a key."""
        partitions = list(range(self._counts[topic]))
        return TopicPartition(topic, DefaultPartitioner()(name.encode(), partitions, partitions))

    async def send(self, topic: str, message: Message, key: str | None = None) -> Awaitable[object]:
        """Queues a record behind those sent before it, and returns a receipt for `delivered`.

        A key begins with the debate's id, which is the whole key by default.
        """
        if key is None:
            assert isinstance(message, DebateMessage)
            key = message.debate
        home = self.home(topic, key.partition("/")[0])
        return await self.send_bytes(home, key.encode(), message.model_dump_json().encode())

    async def send_bytes(self, home: TopicPartition, key: bytes | None, value: bytes | None) -> Awaitable[object]:
        """With no value it is a tombstone, at which compaction removes the key's records."""
        async with answered(self.url):
            receipt: Awaitable[object] = await self._producer.send(home.topic, value, key, home.partition)
        return receipt

    async def delivered(self, receipts: Iterable[Awaitable[object]]) -> None:
        """Returns once the broker has stored all those records."""
        async with answered(self.url):
            await asyncio.gather(*receipts)

    async def publish(self, topic: str, message: Message, key: str | None = None) -> None:
        await self.delivered([await self.send(topic, message, key)])

    async def index(self, debate: str | None = None) -> Index:
        """Up to date for that debate, or for all. Raises NoSuchDebate if that one has been deleted."""
        await self._index.refresh([self.home(topics.DEBATES, debate)] if debate else self.partitions(topics.DEBATES))
        if debate in self._index.deleted:
            raise NoSuchDebate(f"the debate {debate} has been deleted, and its id cannot be used again")
        return self._index

    async def debates(self) -> list[Debate]:
        """Every debate, the newest first."""
        index = await self.index()
        kept = (entry for entry in index.debates.values() if entry.debate not in index.deleted)
        return sorted(kept, key=lambda entry: entry.created, reverse=True)

    async def locate(self, debate: str, source: str = "") -> tuple[Debate, bool]:
        """The debate's entry in the index and True, or else the entry that it would get now and False."""
        homes = [self.home(topic, debate) for topic in (topics.CAPTIONS, topics.EVENTS, topics.ANALYSIS)]
        # Before the look-up: a debate is in the index before it has any record, so none can lie behind these offsets.
        offsets = {home.topic: offset for home, offset in (await self.reader.ends(homes)).items()}
        if entry := (await self.index(debate)).debates.get(debate):
            return entry, True
        return Debate(debate=debate, source=source, created=time.time(), offsets=offsets), False

    async def register(
        self, debate: str, source: str, offsets: dict[str, int] | None = None, replaces: str | None = None
    ) -> Debate:
        """The debate's entry, with another source if the id is in use. `offsets` locates records that came first."""
        entry, known = await self.locate(debate, source)
        if known:
            return entry
        given = {"offsets": entry.offsets | (offsets or {}), "replaces": replaces}
        await self.publish(topics.DEBATES, entry.model_copy(update=given))
        return (await self.index(debate)).debates[debate]  # of two writers at once, the first wins

    def history(self, entry: Debate, topic: str) -> AsyncGenerator[list[ConsumerRecord]]:
        """The debate's records in one topic so far, in batches."""
        return self.reader.scan({self.home(topic, entry.debate): entry.offsets.get(topic, 0)}, entry.debate)
