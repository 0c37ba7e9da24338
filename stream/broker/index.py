"""What `hustings.debates` says of each debate. The first record of each kind counts."""

import asyncio
from collections.abc import Sequence

from aiokafka import TopicPartition
from pydantic import TypeAdapter

from ...schemas.messages import Debate, Deletion, DeskStart
from ...schemas.side_stream import Attachment
from .reader import Offsets, Reader, one_of

Entry = Debate | Attachment | DeskStart | Deletion
ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


class Index:
    def __init__(self, reader: Reader) -> None:
        self.debates: dict[str, Debate] = {}
        self.attachments: dict[str, Attachment] = {}
        self.desks: dict[str, int] = {}
        self.deleted: set[str] = set()
        self._reader, self._read, self._reading = reader, Offsets(), asyncio.Lock()

    async def refresh(self, partitions: Sequence[TopicPartition]) -> None:
        """Reads only what is new."""
        async with self._reading:
            async for batch in self._reader.scan({home: self._read.get(home, 0) for home in partitions}):
                for record in batch:
                    self._add(one_of(ENTRY, record))
                    self._read[TopicPartition(record.topic, record.partition)] = record.offset + 1

    def _add(self, entry: Entry | None) -> None:
        if isinstance(entry, Debate):
            self.debates.setdefault(entry.debate, entry)
        elif isinstance(entry, Attachment):
            self.attachments.setdefault(entry.debate, entry)
        elif isinstance(entry, DeskStart):
            self.desks[entry.debate] = min(entry.actions, self.desks.get(entry.debate, entry.actions))
        elif isinstance(entry, Deletion):
            self.deleted.add(entry.debate)
