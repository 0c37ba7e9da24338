"""Kafka as the store of debates: writing a debate's records, and reading them back without scanning the archive."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Protocol, TypeVar

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord, TopicPartition
from aiokafka.partitioner import DefaultPartitioner
from pydantic import ValidationError

from ...schemas.messages import Debate, DebateMessage, Message
from . import topics
from .cluster import answered, bootstrap_servers, create_topics

M = TypeVar("M", bound=Message)

_CONNECT_PATIENCE = 10.0


class _Stored(Protocol):
    @property
    def value(self) -> bytes | None: ...


def readable(kind: type[M], records: Iterable[_Stored]) -> Iterator[M]:
    """The messages of that kind. Anyone may write to a topic, and one stray record must not hide a debate."""
    for record in records:
        try:
            yield kind.model_validate_json(record.value or b"")
        except ValidationError:
            continue


@asynccontextmanager
async def connect(url: str) -> AsyncIterator["Store"]:
    """Creates any topic that is missing."""
    servers = bootstrap_servers(url)
    producer = AIOKafkaProducer(
        bootstrap_servers=servers, enable_idempotence=True, max_request_size=topics.MAX_RECORD_BYTES
    )
    try:
        async with answered(url, _CONNECT_PATIENCE):
            await create_topics(servers)
        async with answered(url):
            await producer.start()
            counts = {topic: len(await producer.partitions_for(topic)) for topic in topics.SETTINGS}
        yield Store(url, producer, counts)
    finally:
        # `stop` first waits for every record to be delivered, which a lost broker never lets happen.
        await asyncio.wait([asyncio.create_task(producer.stop())], timeout=2)


class Store:
    def __init__(self, url: str, producer: AIOKafkaProducer, partition_counts: dict[str, int]) -> None:
        self.url, self._producer, self._counts = url, producer, partition_counts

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
        value = message.model_dump_json().encode()
        partition = self.home(topic, key.partition("/")[0]).partition
        async with answered(self.url):
            receipt: Awaitable[object] = await self._producer.send(topic, value, key.encode(), partition)
        return receipt

    async def delivered(self, receipts: Iterable[Awaitable[object]]) -> None:
        """Returns once the broker has stored all those records."""
        async with answered(self.url):
            await asyncio.gather(*receipts)

    async def publish(self, topic: str, message: Message, key: str | None = None) -> None:
        await self.delivered([await self.send(topic, message, key)])

    async def debates(self) -> list[Debate]:
        """Every debate, the newest first."""
        index = {TopicPartition(topics.DEBATES, number): 0 for number in range(self._counts[topics.DEBATES])}
        entries = [entry async for batch in self.scan(index) for entry in readable(Debate, batch)]
        first = {entry.debate: entry for entry in reversed(entries)}
        return sorted(first.values(), key=lambda entry: entry.created, reverse=True)

    async def locate(self, debate: str, source: str = "") -> tuple[Debate, bool]:
        """The debate's entry in the index and True, or else the entry that it would get now and False."""
        homes = [self.home(topic, debate) for topic in (topics.CAPTIONS, topics.EVENTS, topics.ANALYSIS)]
        # Before the look-up: a debate is in the index before it has any record, so none can lie behind these offsets.
        offsets = {home.topic: offset for home, offset in (await self.ends(homes)).items()}
        index = self.scan({self.home(topics.DEBATES, debate): 0}, debate)
        entries = [entry async for batch in index for entry in readable(Debate, batch)]
        if entries:
            return entries[0], True
        return Debate(debate=debate, source=source, created=time.time(), offsets=offsets), False

    async def register(self, debate: str, source: str, offsets: dict[str, int] | None = None) -> Debate:
        """The debate's entry, with another source if the id is in use. `offsets` locates records that came first."""
        entry, known = await self.locate(debate, source)
        if known:
            return entry
        await self.publish(topics.DEBATES, entry.model_copy(update={"offsets": entry.offsets | (offsets or {})}))
        return (await self.locate(debate))[0]  # of two writers at once, the first wins

    async def ends(self, partitions: Sequence[TopicPartition]) -> dict[TopicPartition, int]:
        async with self._consumer({}) as consumer, answered(self.url):
            return dict(await consumer.end_offsets(partitions))

    async def last_heard(self, names: Sequence[str], since: float) -> dict[str, float]:
        """When each debate that has had a record in those topics since then had its last."""
        times = {TopicPartition(topic, at): int(since * 1000) for topic in names for at in range(self._counts[topic])}
        async with self._consumer({}) as consumer, answered(self.url):
            firsts = await consumer.offsets_for_times(times)
        starts = {home: first.offset for home, first in firsts.items() if first}
        heard: dict[str, float] = {}
        if starts:
            async for batch in self.scan(starts):
                heard |= {(record.key or b"").decode(errors="replace"): record.timestamp / 1000 for record in batch}
        return heard

    def history(self, entry: Debate, topic: str) -> AsyncGenerator[list[ConsumerRecord], None]:
        """The debate's records in one topic so far, in batches."""
        return self.scan({self.home(topic, entry.debate): entry.offsets.get(topic, 0)}, entry.debate)

    async def follow(
        self, debate: str, starts: dict[TopicPartition, int]
    ) -> AsyncGenerator[list[ConsumerRecord], None]:
        """The debate's records from those offsets on, for ever."""
        async with self._consumer(starts, wait_ms=500) as consumer:
            while True:
                yield _records_of(debate, await consumer.getmany(timeout_ms=60_000))

    async def scan(
        self, starts: dict[TopicPartition, int], debate: str | None = None
    ) -> AsyncGenerator[list[ConsumerRecord], None]:
        """The records from those offsets up to now, of every debate or of one."""
        async with self._consumer(starts) as consumer:
            async with answered(self.url):
                ends = await consumer.end_offsets(list(starts))
            while behind := [home for home, end in ends.items() if await consumer.position(home) < end]:
                async with answered(self.url):
                    while not (fetched := await consumer.getmany(*behind, timeout_ms=200)):
                        if all([await consumer.position(home) >= ends[home] for home in behind]):
                            break  # only transaction markers or compacted records were left
                yield _records_of(debate, fetched)

    @asynccontextmanager
    async def _consumer(self, starts: dict[TopicPartition, int], wait_ms: int = 5) -> AsyncIterator[AIOKafkaConsumer]:
        """A request waits behind any fetch on its connection, so a scan's fetches must not linger."""
        consumer = AIOKafkaConsumer(
            bootstrap_servers=bootstrap_servers(self.url),
            auto_offset_reset="earliest",
            fetch_max_wait_ms=wait_ms,
            # A new consumer knows no topic's leader, and waits this long before it asks again.
            retry_backoff_ms=min(wait_ms, 100),
        )
        try:
            async with answered(self.url):
                await consumer.start()
            if starts:
                consumer.assign(list(starts))
            for home, offset in starts.items():
                consumer.seek(home, offset)
            yield consumer
        finally:
            await consumer.stop()


def _records_of(debate: str | None, fetched: dict[TopicPartition, list[ConsumerRecord]]) -> list[ConsumerRecord]:
    records = [record for batch in fetched.values() for record in batch]
    if debate is None:
        return records
    return [record for record in records if (record.key or b"").partition(b"/")[0] == debate.encode()]
