"""Reads records from given offsets, in no consumer group."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import KafkaError
from pydantic import BaseModel, TypeAdapter, ValidationError

from . import topics
from .cluster import answered
from .security import security_of

Offsets = dict[TopicPartition, int]

_MOST_IDLE = 4
_RETRY_SECONDS = 0.2


class _Stored(Protocol):
    @property
    def value(self) -> bytes | None: ...


def readable[M: BaseModel](kind: type[M], records: Iterable[_Stored]) -> Iterator[M]:
    """The messages of that kind. Anyone may write to a topic, and one stray record must not hide a debate."""
    for record in records:
        try:
            yield kind.model_validate_json(record.value or b"")
        except ValidationError:
            continue


def one_of[T](kinds: TypeAdapter[T], record: _Stored) -> T | None:
    """None for a stray record, or one of a kind that a later release adds."""
    try:
        return kinds.validate_json(record.value or b"")
    except ValidationError:
        return None


class Reader:
    """Its consumers are used again, since connecting takes longer than most scans."""

    def __init__(self, url: str, partitions: Sequence[TopicPartition]) -> None:
        self._url, self._partitions = url, partitions
        self._idle: list[AIOKafkaConsumer] = []

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().stop()

    async def ends(self, partitions: Sequence[TopicPartition]) -> Offsets:
        async with self._borrowed() as consumer, answered(self._url):
            return dict(await consumer.end_offsets(partitions))

    async def beginnings(self, partitions: Sequence[TopicPartition]) -> Offsets:
        async with self._borrowed() as consumer, answered(self._url):
            return dict(await consumer.beginning_offsets(partitions))

    async def since(self, partitions: Sequence[TopicPartition], moment: float) -> Offsets:
        """Where the records from that time on begin."""
        ends = await self.ends(partitions)
        async with self._borrowed() as consumer, answered(self._url):
            firsts = await consumer.offsets_for_times(dict.fromkeys(partitions, int(moment * 1000)))
        return ends | {home: first.offset for home, first in firsts.items() if first}

    async def scan(self, starts: Offsets, debate: str | None = None) -> AsyncGenerator[list[ConsumerRecord]]:
        """The records from those offsets up to now, of every debate or of one."""
        ends = {home: end for home, end in (await self.ends(list(starts))).items() if starts[home] < end}
        async with self._borrowed() as consumer:
            for home in ends:
                consumer.seek(home, starts[home])
            consumer.resume(*ends)
            while behind := [home for home, end in ends.items() if await consumer.position(home) < end]:
                async with answered(self._url):
                    while not (fetched := await consumer.getmany(*behind, timeout_ms=200)):
                        if all([await consumer.position(home) >= ends[home] for home in behind]):
                            break  # only transaction markers or compacted records were left
                yield _records_of(debate, fetched)
            consumer.pause(*ends)

    async def follow(self, starts: Offsets) -> AsyncGenerator[list[ConsumerRecord]]:
        """Every record from those offsets on, for ever, and through any outage."""
        consumer = await self._started(starts, wait_ms=500)
        try:
            while True:
                with suppress(KafkaError):
                    yield _records_of(None, await consumer.getmany(timeout_ms=60_000))
                    continue
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            await consumer.stop()

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[AIOKafkaConsumer]:
        """With every partition paused. One that was left in the middle of something is not used again."""
        if self._idle:
            consumer = self._idle.pop()
        else:
            # A request waits behind any fetch on its connection, so a scan's fetches must not linger.
            consumer = await self._started(dict.fromkeys(self._partitions, 0), wait_ms=5)
            consumer.pause(*self._partitions)
        kept = False
        try:
            yield consumer
            if kept := len(self._idle) < _MOST_IDLE:
                self._idle.append(consumer)
        finally:
            if not kept:
                await consumer.stop()

    async def _started(self, starts: Offsets, wait_ms: int) -> AIOKafkaConsumer:
        consumer = AIOKafkaConsumer(
            **security_of(self._url).client_options(),
            auto_offset_reset="earliest",
            fetch_max_wait_ms=wait_ms,
            # A new consumer knows no topic's leader, and waits this long before it asks again.
            retry_backoff_ms=min(4 * wait_ms, 100),
        )
        async with answered(self._url):
            while True:
                with suppress(KafkaError):  # the broker may be starting again
                    await consumer.start()
                    break
                await asyncio.sleep(_RETRY_SECONDS)
        consumer.assign(list(starts))
        for home, offset in starts.items():
            consumer.seek(home, offset)
        return consumer


def _records_of(debate: str | None, fetched: Mapping[TopicPartition, list[ConsumerRecord]]) -> list[ConsumerRecord]:
    records = (record for batch in fetched.values() for record in batch)
    return [record for record in records if debate is None or topics.debate_in(record.key) == debate]
