"""The web server, as `serve` and `broadcast` run it."""

import argparse
import asyncio
import gc
import hmac
import os
import resource
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from ..analysis.desk.desk import Desk
from ..schemas.errors import InputError
from ..schemas.sentences import sentence_starts
from ..stream.broadcaster import Broadcaster
from ..stream.broker.store import Store
from ..stream.web.app import web_app
from ..stream.web.gate import Gate, Limits
from ..stream.web.guard import Guard, Tokens, is_loopback
from ..stream.web.server import serving
from .hardware import positive
from .ports import DEFAULT_PORT, port
from .terminal import say

_SHORTEST_TOKEN = 16
# Files for all but readers: writers, Kafka and the page's own.
_OTHER_FILES = 1_000


def add_web_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s; 0 picks one")
    add("--host", default="127.0.0.1", help="any but loopback needs a token in HUSTINGS_TOKEN")
    add("--max-connections", type=positive, default=Limits.connections, metavar="N", help="to read (%(default)s)")
    add(
        "--max-rate",
        type=positive,
        default=Limits.rate,
        metavar="N",
        help="writes a second from one address (%(default)s)",
    )


def tokens_for(host: str) -> Tokens | None:
    write, read = (os.environ.get(name) or None for name in ("HUSTINGS_TOKEN", "HUSTINGS_READ_TOKEN"))
    if write is None:
        if not is_loopback(host):
            raise InputError(f"other machines can reach --host {host}, so it needs a token: set HUSTINGS_TOKEN")
        if read:
            raise InputError("HUSTINGS_READ_TOKEN is set, so set HUSTINGS_TOKEN too, for writing")
        return None
    read = read or hmac.digest(write.encode(), b"read", "sha256").hex()[:32]
    for name, token in (("HUSTINGS_TOKEN", write), ("HUSTINGS_READ_TOKEN", read)):
        if len(token) < _SHORTEST_TOKEN:
            raise InputError(f"{name} is too easy to guess: give it at least {_SHORTEST_TOKEN} characters")
    if read == write:
        raise InputError("HUSTINGS_READ_TOKEN must differ from HUSTINGS_TOKEN, or every reader could write")
    return Tokens(write, read)


def allow_files(wanted: int) -> int:
    """Raises the limit on open files as far towards that as the system allows, and returns it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(wanted, hard)), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


@asynccontextmanager
async def web_server(
    options: argparse.Namespace,
    listener: socket.socket,
    store: Store,
    status: Callable[[], dict[str, object]],
    drain_seconds: float = 0,
) -> AsyncIterator[None]:
    """On the way out it takes no more speech, and gives viewers up to `drain_seconds` to get the tags of the rest."""
    tokens, broadcaster = tokens_for(options.host), Broadcaster(store, Desk)
    files = allow_files(options.max_connections + _OTHER_FILES)
    if (connections := min(options.max_connections, max(files - _OTHER_FILES, files // 2))) < options.max_connections:
        say(f"The system allows {files:,} open files, so at most {connections:,} viewers: raise `ulimit -n` for more")

    def whole_status() -> dict[str, object]:
        now = status()
        return now | {"ready": now["ready"] and broadcaster.activity.reachable}

    gate = Gate(web_app(broadcaster, whole_status, tokens), Limits(connections, options.max_rate))
    # spaCy takes a second to load, which the first correction must not wait for.
    await asyncio.to_thread(sentence_starts, "")
    # Reading a long debate makes many objects and no cycles, and the collector would go over them again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    async with broadcaster.running(), serving(Guard(gate, tokens), listener):
        try:
            yield
        finally:
            gate.closing = True
            try:
                await asyncio.wait_for(broadcaster.activity.drained(), drain_seconds)
            except TimeoutError:
                if drain_seconds:
                    say("Some speech is not tagged yet. Kafka has it, and the next start goes on from there.")
