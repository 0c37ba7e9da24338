"""Runs agents on Faust. Every workaround for Faust is here, with its reason."""

import asyncio
import logging
import os
import signal
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import faust
from faust.types import TP

from ..schemas.errors import BrokerError
from ..stream.broker.security import Security, security_of
from ..stream.broker.store import Store
from ..stream.broker.topics import group_of
from . import READY
from .deliveries import Agent, Delivery
from .journal import Journal
from .screening import Screening

_LARGEST_BATCH = 64
_QUIET = 0.25
# Seconds. What is read again after a crash changes no result.
_BETWEEN_COMMITS = 1.0

log = logging.getLogger(__name__)


async def run_agents(
    name: str, store: Store, instance: str, journal: Journal, agents: Mapping[str, Callable[[], Agent]]
) -> NoReturn:
    """`agents` has, for each topic, a function that makes its agent with no memory of earlier messages."""
    security, screening = security_of(store.url), Screening(name, store, journal)
    app = faust.App(
        group_of(name),
        broker=[f"kafka://{server}" for server in security.servers],
        broker_credentials=_credentials(security),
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
        _attach(app, topic, partial(screening.around, make), journal)
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _leave, journal, 0)
    app._create_directories = lambda: None  # type: ignore[method-assign]  # empty ones for tables, in the user's folder
    app.finalize()
    await app.start()
    print(READY, flush=True)
    await app.wait_until_stopped()
    _leave(journal, 1)


def _credentials(security: Security) -> faust.SASLCredentials | faust.SSLCredentials | None:
    if security.user:
        return faust.SASLCredentials(
            username=security.user, password=security.password, ssl_context=security.tls, mechanism=security.mechanism
        )
    return faust.SSLCredentials(security.tls) if security.tls else None


def _attach(app: faust.App, topic: str, make: Callable[[], Agent], journal: Journal) -> None:
    inbox: asyncio.Queue[Any] = asyncio.Queue(_LARGEST_BATCH)

    # Faust acknowledges what a cancelled agent held and what it skips in a rebalance, and can commit past a message
    # that is still unacknowledged. So its acknowledgements are off, and `_work` commits.
    async def receive(stream: Any) -> None:
        working = asyncio.create_task(_work(app, inbox, make, journal))
        try:
            async for event in stream.noack().events():
                await inbox.put(event.message)
        finally:
            working.cancel()

    app.agent(app.topic(topic, acks=False), name=topic)(receive)


async def _work(app: faust.App, inbox: asyncio.Queue[Any], make: Callable[[], Agent], journal: Journal) -> None:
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
    except BrokerError as error:
        log.error("Its uncommitted input will be read again: %s", error)
        _leave(journal, 1)
    except Exception as error:
        log.exception("The agent failed; its uncommitted input will be read again")
        journal.blame(error)
        _die(1)


def _leave(journal: Journal, status: int) -> NoReturn:
    """For a reason that is no message's fault."""
    journal.acquit()
    _die(status)


def _die(status: int) -> NoReturn:
    """Faust would carry on past a failed message. Ending the process leaves it uncommitted for the next worker."""
    logging.shutdown()
    os._exit(status)
