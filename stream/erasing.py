"""Makes Kafka give up the bytes of deleted debates now, which it would otherwise keep for long or for ever."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiokafka import TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import for_code

from ..schemas.errors import Conflict
from ..schemas.notes import Notes, without_quotations
from .activity import LOOKS_BACK
from .broker import topics
from .broker.cluster import administering, answered, committed
from .broker.reader import Offsets, readable
from .broker.store import Store
from .deleting import RESULTS

_SET_ON_THE_TOPIC = 1
_SHORT_SEGMENT_MS = 1000


async def _input_cuts(store: Store, debates: Collection[str]) -> Offsets:
    """Kafka can cut off only the start of an input's partition. Raises Conflict if another debate still needs that."""
    cuts = Offsets()
    async with administering(store.url) as admin, answered(store.url):
        done = {home: at for role in topics.READ_BY for home, at in (await committed(admin, role)).items()}
    for home in {store.home(topic, debate) for topic in topics.INPUTS for debate in debates}:
        first, busy = dict[str, int](), set[str]()
        async for batch in store.reader.scan({home: 0}):
            for record in batch:
                if (debate := topics.debate_in(record.key)) in debates:
                    cuts[home] = record.offset + 1
                elif debate not in store.deleted:
                    first.setdefault(debate, record.offset)
                    recent = home.topic == topics.CAPTIONS and record.timestamp / 1000 > time.time() - LOOKS_BACK
                    if recent or record.offset >= done.get(home, 0):
                        busy.add(debate)
        if needed := sorted(debate for debate in busy if first[debate] < cuts.get(home, 0)):
            raise Conflict(f"--erase would also cut the raw input of {needed[0]}, which is in use: run it again later")
    return cuts


async def erase(store: Store, debates: Collection[str]) -> None:
    """Kafka drops and cleans only whole files that it has closed, and closes one only at a write."""
    interim = {store.home(topics.INTERIM, debate) for debate in debates}
    homes = {*await _input_cuts(store, debates), *interim, *await _unquote(store, debates)}
    homes |= {store.home(topic, debate) for topic in RESULTS for debate in debates}
    homes |= {*store.partitions(topics.DEAD_LETTERS)}
    async with administering(store.url) as admin, answered(store.url):
        async with _short_segments(admin, {home.topic for home in homes}):
            await asyncio.sleep(2 * _SHORT_SEGMENT_MS / 1000)
            mark = f"{min(debates)}/erased".encode()
            await store.delivered([await store.send_bytes(home, mark, None) for home in homes])
        # The marks are the debate's last records now, and each begins a new file.
        cuts = await _input_cuts(store, debates) | await store.reader.ends(list(interim))
        await admin.delete_records({home: RecordsToDelete(offset) for home, offset in cuts.items()})


async def _unquote(store: Store, debates: Collection[str]) -> set[TopicPartition]:
    """Writes over the notes of other debates that repeat their words. Returns where."""
    homes, signs = set(), [json.dumps(debate, ensure_ascii=False).encode() for debate in debates]
    async for batch in store.reader.scan(dict.fromkeys(store.partitions(topics.ANALYSIS), 0)):
        for record in (it for it in batch if it.value and any(sign in it.value for sign in signs)):
            for notes in readable(Notes, [record]):
                if notes.debate not in store.deleted and (clean := without_quotations(notes, debates)) is not notes:
                    homes.add(home := TopicPartition(record.topic, record.partition))
                    await store.delivered([await store.send_bytes(home, record.key, clean.model_dump_json().encode())])
    return homes


@asynccontextmanager
async def _short_segments(admin: AIOKafkaAdminClient, names: Collection[str]) -> AsyncIterator[None]:
    """aiokafka can only replace all of a topic's settings, so those that it has are read first."""
    (described,) = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in names])
    usual = {
        name: {entry[0]: entry[1] for entry in entries if entry[3] == _SET_ON_THE_TOPIC}
        for _, _, _, name, entries in described.resources
    }
    for name, settings in usual.items():
        settings["min.cleanable.dirty.ratio"] = "0"  # it stays, since the cleaner comes later
        if settings.get("segment.ms") == str(_SHORT_SEGMENT_MS):  # left by a run that was killed
            settings["segment.ms"] = topics.SETTINGS[name].get("segment.ms", str(7 * 24 * 3600 * 1000))

    async def apply(more: dict[str, str]) -> None:
        resources = [ConfigResource(ConfigResourceType.TOPIC, name, own | more) for name, own in usual.items()]
        for code, message, *_ in (await admin.alter_configs(resources))[0].resources:
            if code:
                raise for_code(code)(message)

    try:
        await apply({"segment.ms": str(_SHORT_SEGMENT_MS)})
        yield
    finally:
        await apply({})
