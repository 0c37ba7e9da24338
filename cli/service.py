"""Starts and stops the whole service: broker, agents and web server."""

import argparse
import asyncio
import hashlib
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from ..agents import READY
from ..analysis.resolutions.inventory import read_inventory
from ..gguf.hardware import Hardware
from ..schemas.errors import InputError
from ..schemas.side_stream import Noted
from ..stream.broker.embedded import embedded_broker
from ..stream.broker.jars import kafka_jars
from ..stream.broker.store import Store, connect
from ..stream.data_folder import Addresses, announce, held
from ..stream.processes import Child, kept_running, stop_orphans
from ..stream.web.app import web_app
from ..stream.web.guard import is_loopback
from ..stream.web.server import address, bind, serving
from .engine import add_engine_options, engine_arguments, open_tagger
from .folders import add_data_option, cache_folder
from .hardware import hardware_arguments
from .notices import Listener
from .ports import DEFAULT_PORT, port
from .terminal import say

_SHORTEST_TOKEN = 16


def add_service_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s; 0 picks one"
    )
    parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs a token in HUSTINGS_TOKEN")
    parser.add_argument("--broker", metavar="kafka://HOST:PORT", help="use this Kafka instead of starting one")
    parser.add_argument("--kafka-port", type=port, metavar="N", help="the embedded broker's (default: as last time)")
    parser.add_argument(
        "--inventory",
        default="general",
        metavar="NAME|FILE.csv",
        help="policy tags: general (default), education, a file",
    )
    add_data_option(parser)
    add_engine_options(parser)


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C, `kill` and a closed terminal all cancel the work, once, and let it clean up."""

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())


def _token(host: str) -> str | None:
    token = os.environ.get("HUSTINGS_TOKEN") or None
    if token is None and not is_loopback(host):
        raise InputError(f"other machines can reach --host {host}, so it needs a token: set HUSTINGS_TOKEN")
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise InputError(f"HUSTINGS_TOKEN is too easy to guess: give it at least {_SHORTEST_TOKEN} characters")
    return token


def _workers(options: argparse.Namespace, broker: str, heard: Listener) -> list[Child]:
    instance = hashlib.sha256(f"{socket.gethostname()} {options.data_dir}".encode()).hexdigest()[:12]
    # -P keeps the current folder, which may hold anything, off the workers' import path.
    command = [sys.executable, "-P", "-m", "hustings", "worker"]
    shared = [f"--broker={broker}", f"--instance={instance}"]
    roles = {"tagger": engine_arguments(options), "assembler": [], "analysis": [], "notes": []}
    roles["linker"] = [f"--inventory={options.inventory}", *hardware_arguments(options)]
    return [Child(role, [*command, role, *shared, *own], options.data_dir, READY, heard) for role, own in roles.items()]


def _with_notes(turns: Iterable[Noted]) -> Iterable[Noted]:
    from ..analysis.notes.taker import with_notes  # numpy and spaCy, which only an export needs in this process

    return with_notes(turns)


@asynccontextmanager
async def service(options: argparse.Namespace) -> AsyncIterator[tuple[Store, Addresses]]:
    """Enters once turns can be tagged. What is quick to check is checked first."""
    data, token = options.data_dir, _token(options.host)
    read_inventory(options.inventory)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(bind(options.host, options.port))
        stack.enter_context(held(data))
        stop_orphans(data)
        store = await stack.enter_async_context(connect(options.broker)) if options.broker else None
        # Builds the model and checks it, and leaves the GPU to the worker.
        with open_tagger(options, Hardware(threads=1, gpu_layers=0)):
            pass
        children, heard = [], Listener()
        if store is None:
            jars = kafka_jars(cache_folder(), say)
            url, broker = await stack.enter_async_context(embedded_broker(data, jars, options.kafka_port, say))
            children.append(broker)
            store = await stack.enter_async_context(connect(url))
        workers = _workers(options, store.url, heard)
        await stack.enter_async_context(kept_running(workers, say))
        children += workers

        def status() -> dict[str, object]:
            parts = {child.name: child.ready.is_set() for child in children}
            return {
                "ready": parts["tagger"] and parts.get("broker", True),
                "parts": parts,
                "broker": store.url,
                **heard.facts,
            }

        addresses = Addresses(pid=os.getpid(), broker=store.url, viewer=address(listener))
        announce(data, addresses)
        await stack.enter_async_context(serving(web_app(store, status, token, _with_notes), listener))
        say(f"Tagging with {heard.facts['model']} on the {heard.facts['device']}. Broker: {store.url}  Data: {data}")
        yield store, addresses
