"""Keeps from an agent the messages of deleted debates, and any message that keeps killing its worker."""

import asyncio
import time
from collections.abc import Callable, Collection
from itertools import groupby

from ..schemas.errors import NoSuchDebate
from ..stream.broker import topics
from ..stream.broker.store import HEEDS_DELETIONS_WITHIN, Store
from .deliveries import Agent, Delivery, reject
from .journal import Journal

# The first may be in a batch. The others are with that message alone in the worker.
_MOST_DEATHS = 4


class Screening:
    """One for all the agents of a worker, since a crash in any of them ends them all."""

    def __init__(self, role: str, store: Store, journal: Journal) -> None:
        self._role, self._store, self._journal = role, store, journal
        self._checked = -HEEDS_DELETIONS_WITHIN
        # A suspect holds the door, and waits until the batches that are inside have left.
        self._door, self._inside, self._empty = asyncio.Lock(), 0, asyncio.Event()
        self._empty.set()

    def around(self, make: Callable[[], Agent]) -> Agent:
        agent = make()

        async def screened(batch: list[Delivery]) -> Collection[Delivery]:
            nonlocal agent
            if batch and time.monotonic() - self._checked > HEEDS_DELETIONS_WITHIN:
                await self._store.index()
                self._checked = time.monotonic()
            kept = [it for it in batch if topics.debate_in(it.key) not in self._store.deleted]
            try:
                return await self._run(agent, kept)
            except NoSuchDebate:  # deleted since the check
                if not any(topics.debate_in(it.key) in self._store.deleted for it in kept):
                    raise
                self._journal.end(it.place for it in kept)
                agent = make()
                return await screened(kept)

        return screened

    async def _run(self, agent: Agent, batch: list[Delivery]) -> Collection[Delivery]:
        needed = None
        for deaths, group in groupby(batch, lambda it: self._journal.deaths(it.place)):
            if not deaths:
                needed = await self._with_others(agent, list(group))
            for suspect in list(group) if deaths else ():
                if deaths < _MOST_DEATHS:
                    needed = await self._alone(agent, suspect)
                else:
                    cause = self._journal.last_error or "it crashed, or was killed"
                    await reject(self._store, suspect, f"the {self._role} died {deaths} times on this message: {cause}")
        return await agent([]) if needed is None else needed

    async def _with_others(self, agent: Agent, batch: list[Delivery]) -> Collection[Delivery]:
        async with self._door:
            self._inside += 1
            self._empty.clear()
        try:
            return await self._noted(agent, batch)
        finally:
            self._inside -= 1
            if not self._inside:
                self._empty.set()

    async def _alone(self, agent: Agent, suspect: Delivery) -> Collection[Delivery]:
        async with self._door:
            await self._empty.wait()
            return await self._noted(agent, [suspect])

    async def _noted(self, agent: Agent, batch: list[Delivery]) -> Collection[Delivery]:
        self._journal.begin(it.place for it in batch)
        needed = await agent(batch)
        self._journal.end(it.place for it in batch)
        return needed
