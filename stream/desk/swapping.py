"""Swaps in an official transcript. It is a debate of its own, so the captions and their tags are kept as they are."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from ...schemas.actions import Note, Queued, Swap
from ...schemas.errors import Conflict, NoSuchDebate
from ...schemas.side_stream import AnalysedResolution
from ...schemas.speech import Speech
from ..attaching import analysis_so_far, attach, debated
from ..broker.store import Store
from ..replay import fingerprint, replay
from . import NewDesk
from .records import add_results, current, record, with_actions


@dataclass(frozen=True)
class Swapped:
    debate: str
    turns: int
    moved: int
    unplaced: list[str]


async def swap_in(store: Store, new_desk: NewDesk, debate: str, turns: Sequence[Speech], author: str) -> Swapped:
    """Every step can be done twice, so the same call again finishes one that was cut short."""
    entry, known = await store.locate(debate)
    if not known:
        raise NoSuchDebate(f"there is no debate {debate}")
    source = fingerprint(turns)
    official = f"{entry.family[:100]}.official-{source[:8]}"
    debate, desk = await current(store, debate, new_desk)
    if debate == official:
        desk = await with_actions(store, debate := desk.came_from or entry.family, new_desk)
    await add_results(store, debate, desk)
    timed, _ = await asyncio.to_thread(desk.moved_to, official, turns)
    if (await store.register(official, source, replaces=entry.family)).source != source:
        raise Conflict(f"the debate id {official} is in use")
    async for _sent in replay(store, official, timed, 0):
        pass
    for resolution in [it async for it in analysis_so_far(store, debate) if isinstance(it, AnalysedResolution)][:1]:
        await attach(store, debated(official, resolution.resolution))
    if desk.replaced_by != official:
        await _switch(store, Swap(debate=official, author=author, source=debate), debate)
    # Only now can nobody add to the captions' desk, so it is read again.
    await add_results(store, debate, desk := await with_actions(store, debate, new_desk))
    _, actions = await asyncio.to_thread(desk.moved_to, official, turns)
    await record(store, official, actions)
    lost = {it.item: it for it in actions if isinstance(it, Queued) and it.place is None}
    lines = [
        f"{it.author} {it.text}" if isinstance(it, Note) and it.id.endswith("-lost") else f"The queue's “{it.quote}”"
        for it in lost.values()
    ]
    placed = sum(not (isinstance(it, Queued) and it.place is None) for it in actions)
    return Swapped(official, len(turns), placed, lines)


async def swap_back(store: Store, debate: str, earlier: str, author: str) -> None:
    await _switch(store, Swap(debate=earlier, author=author), debate)


async def _switch(store: Store, opening: Swap, closed: str) -> None:
    """The one opens before the other closes, so that there is always somewhere to work."""
    await record(store, opening.debate, [opening])
    await record(store, closed, [Swap(debate=closed, author=opening.author, to=opening.debate)])
