"""A debate's turns, their analysis and a desk's work on them, read back from Kafka."""

import asyncio

from ...schemas.errors import NoSuchDebate
from ...schemas.side_stream import Noted
from ..broker.store import Store
from ..desk import NewDesk
from ..desk.records import add_results, current


async def stored(store: Store, debate: str, new_desk: NewDesk, original: bool = False) -> list[Noted]:
    """In order of number. `original` is that debate as the model tagged it, whatever people have done since."""
    debate, desk = (debate, new_desk(debate)) if original else await current(store, debate, new_desk)
    await add_results(store, debate, desk)
    if turns := await asyncio.to_thread(desk.exported, original):
        return turns
    _, known = await store.locate(debate)
    raise NoSuchDebate(f"the debate {debate} has no tagged turn yet" if known else f"there is no debate {debate}")
