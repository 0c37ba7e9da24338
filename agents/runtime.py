"""Runs agents on Faust. Every workaround for Faust is here, with its reason."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, NoReturn

import faust
from faust.types import TP

from ..stream.broker.cluster import bootstrap_servers
from . import READY
from .deliveries import Delivery

# Takes a batch, which is empty after a quiet moment, and returns once its results are in Kafka.
# It returns the deliveries, from any batch so far, that must come again if the worker dies now.
Agent = Callable[[list[Delivery]], Awaitable[Collection[Delivery]]]

_LARGEST_BATCH = 64
_QUIET = 0.25
# Seconds. What is read again after a crash changes no result.
_BETWEEN_COMMITS = 1.0

log = logging.getLogger(__name__)


async def run_agents(name: str, broker: str, instance: str, agents: Mapping[str, Callable[[], Agent]]) -> NoReturn:
    """`agents` has, for each topic, a function that makes its agent with no memory of earlier messages."""
    app = faust.App(
        f"hustings-{name}",
        broker=[f"kafka://{server}" for server in bootstrap_servers(broker)],
        key_serializer="raw",
        value_serializer="raw",
        web_enabled=False,  # it would listen on every interface
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,  # selects Kafka's plain assignor; there are no tables, as they miscount after a kill
        # A restarted worker takes its old place at once, instead of waiting for the dead one's session to end.
        consumer_group_instance_id=f"{name}-{instance}",
        broker_session_timeout=10,
        broker_heartbeat_interval=1,
        stream_recovery_delay=0,
        stream_wait_empty=False,
        stream_buffer_maxsize=_LARGEST_BATCH,
        loop=asyncio.get_running_loop(),
    )
    for topic, make in agents.items():
        _attach(app, topic, make)
    app._create_directories = lambda: None  # type: ignore[method-assign]  # empty ones for tables, in the user's folder
    app.finalize()
    await app.start()
    print(READY, flush=True)
    await app.wait_until_stopped()
    _die()


def _attach(app: faust.App, topic: str, make: Callable[[], Agent]) -> None:
    inbox: asyncio.Queue[Any] = asyncio.Queue(_LARGEST_BATCH)

    # Faust acknowledges what a cancelled agent held and what it skips in a rebalance, and can commit past a message
    # that is still unacknowledged. So its acknowledgements are off, and `_work` commits.
    async def receive(stream: Any) -> None:
        working = asyncio.create_task(_work(app, inbox, make))
        try:
            async for event in stream.noack().events():
                await inbox.put(event.message)
        finally:
            working.cancel()

    app.agent(app.topic(topic, acks=False), name=topic)(receive)


async def _work(app: faust.App, inbox: asyncio.Queue[Any], make: Callable[[], Agent]) -> None:
    """One batch at a time: Faust's `concurrency` loses messages on a restart, and `take()` waits to fill a batch."""
    generation, agent = None, make()
    reached: dict[TP, int] = {}
    committed: dict[TP, int] = {}
    due = 0.0
    try:
        while True:
            messages = []
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET):
                    messages.append(await inbox.get())
            while not inbox.empty():
                messages.append(inbox.get_nowait())
            # A rebalance goes back to the committed offsets, and another worker may have had the partitions meanwhile.
            if generation != app.consumer_generation_id:
                generation, agent, reached, committed = app.consumer_generation_id, make(), {}, {}
            batch = [
                Delivery(m.topic, m.partition, m.offset, m.timestamp, m.key or b"", m.value or b"")
                for m in messages
                if m.generation_id == generation
            ]
            needed = await agent(batch)
            reached |= {TP(delivery.topic, delivery.partition): delivery.offset + 1 for delivery in batch}
            offsets = dict(reached)
            for delivery in needed:
                home = TP(delivery.topic, delivery.partition)
                offsets[home] = min(offsets[home], delivery.offset)
            wanted = offsets != committed and time.monotonic() >= due
            if wanted and await app.consumer._commit_offsets(offsets):  # type: ignore[attr-defined]
                committed, due = offsets, time.monotonic() + _BETWEEN_COMMITS
    except Exception:
        log.exception("The agent failed; its uncommitted input will be read again")
        _die()


def _die() -> NoReturn:
    """Faust would carry on past a failed message. Ending the process leaves it uncommitted for the next worker."""
    logging.shutdown()
    os._exit(1)
