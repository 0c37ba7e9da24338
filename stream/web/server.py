"""Runs the web app on uvicorn, inside the caller's event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from ...schemas.errors import ServerError
from .frames import FramesProtocol


def bind(host: str, port: int) -> socket.socket:
    """Done first, so that a busy port is told before the slow parts start."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise ServerError(f"cannot listen on {host} port {port} ({cause}): choose another --port or --host") from error
    # asyncio sets this only on sockets of its own making. Without it, an event can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address(listener: socket.socket) -> str:
    """The URL at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The caller has more than this server to stop, and keeps the signals."""
        yield


@asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        ws=FramesProtocol,
        ws_max_size=2**20,
        ws_per_message_deflate=False,  # events are small, and each viewer's would be compressed apart
        backlog=4096,  # after a restart, every viewer comes back at once
        lifespan="off",
        log_level="critical",
        access_log=False,  # a URL can hold the token
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
