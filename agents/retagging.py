"""The agent that tags a turn again when a person has changed its words."""

import asyncio
import logging

from ..gguf.tagger import Tagger
from ..schemas.actions import Reword, Undo
from ..schemas.side_stream import Retagged
from ..schemas.speech import Speech
from ..stream.broker import topics
from ..stream.broker.store import Store
from .deliveries import Delivery, reject
from .logs import Logs

log = logging.getLogger(__name__)


class Retagging:
    def __init__(self, store: Store, tagger: Tagger, busy: asyncio.Lock) -> None:
        self._store, self._tagger, self._busy, self._logs = store, tagger, busy, Logs(store)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        latest: dict[tuple[str, int], tuple[Delivery, Speech]] = {}
        for delivery in batch:
            if found := await self._logs.after(delivery):
                action, desk = found
                edit = desk.accepted.get(action.target if isinstance(action, Undo) else action.id)
                if isinstance(edit, Reword):
                    speech = Speech(speaker=edit.speaker, text=desk.texts[edit.place.turn])
                    latest[edit.debate, edit.place.turn] = delivery, speech
        for (debate, turn), (delivery, speech) in latest.items():
            try:
                async with self._busy:
                    (tags,) = await asyncio.to_thread(list, self._tagger.tag([speech]))
            except Exception as error:
                log.exception("The engine failed")
                await reject(self._store, delivery, f"the engine failed: {error}")
                continue
            record = Retagged(**dict(speech), **dict(tags), debate=debate, turn=turn, model=self._tagger.name)
            await self._store.publish(topics.ANALYSIS, record, topics.unique_key(debate, turn, record.kind))
        return []
