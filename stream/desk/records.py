"""Writes a debate's actions, and reads its desk back."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from aiokafka import ConsumerRecord

from ...schemas.actions import ACTION, Action
from ...schemas.errors import InputError
from ...schemas.messages import DeskStart, TaggedTurn
from ...schemas.notes import Notes, without_quotations
from ..attaching import analysis_so_far
from ..broker import topics
from ..broker.reader import one_of, readable
from ..broker.store import Store
from . import Desk, NewDesk

_MAX_ACTION_BYTES = 16 * 2**20


async def record(store: Store, debate: str, actions: Sequence[Action]) -> None:
    """Returns once Kafka has them, in order."""
    if any(len(action.model_dump_json().encode()) > _MAX_ACTION_BYTES for action in actions):
        raise InputError(f"an action or a debate file holds at most {_MAX_ACTION_BYTES // 2**20} MiB")
    if debate not in (await store.index(debate)).desks:
        (end,) = (await store.reader.ends([store.home(topics.ACTIONS, debate)])).values()
        await store.publish(topics.DEBATES, DeskStart(debate=debate, actions=end), topics.unique_key(debate, "desk"))
    await store.delivered([await store.send(topics.ACTIONS, it, topics.unique_key(debate, it.id)) for it in actions])


async def action_records(store: Store, debate: str) -> AsyncGenerator[ConsumerRecord]:
    if (start := (await store.index(debate)).desks.get(debate)) is not None:
        async with aclosing(store.reader.scan({store.home(topics.ACTIONS, debate): start}, debate)) as batches:
            async for batch in batches:
                for stored in batch:
                    yield stored


async def with_actions(store: Store, debate: str, new_desk: NewDesk) -> Desk:
    desk = new_desk(debate)
    async for stored in action_records(store, debate):
        if action := one_of(ACTION, stored):
            desk.add_action(action)
    return desk


async def current(store: Store, debate: str, new_desk: NewDesk) -> tuple[str, Desk]:
    """The debate that the work has moved to, which is that one unless an official transcript was swapped in."""
    passed = set()
    while (desk := await with_actions(store, debate, new_desk)).replaced_by and debate not in passed:
        passed.add(debate)
        debate = desk.replaced_by or debate
    return debate, desk


async def add_results(store: Store, debate: str, desk: Desk) -> None:
    """Analysis first: whatever turn it names is then among those that are read."""
    deleted = (await store.index()).deleted
    async for analysis in analysis_so_far(store, debate):
        if isinstance(analysis, Notes):
            repeats = tuple(it for it in without_quotations(analysis, deleted).repeats if it.earlier.text)
            analysis = analysis.model_copy(update={"repeats": repeats})
        desk.add_analysis(analysis)
    async for batch in store.history((await store.locate(debate))[0], topics.EVENTS):
        for turn in readable(TaggedTurn, batch):
            desk.add_turn(turn)
