"""Follows a debate on a server's websocket, through the server's restarts."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode, urlsplit

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from ...schemas.errors import ServerError
from .guard import is_loopback

_POLL_SECONDS = 2.0
_RETRY_SECONDS = 0.5
_PATIENCE = 10.0


@dataclass(frozen=True)
class Server:
    url: str
    token: str | None = field(default=None, repr=False)

    def address(self, path: str, **query: str) -> str:
        """The token goes in the query, since a header cannot hold every character that a token can."""
        query |= {"token": self.token} if self.token else {}
        return f"{self.url}/{quote(path)}?{urlencode(query)}".removesuffix("?")


@dataclass(frozen=True)
class Connected:
    """The debate's events follow, from its first. `debate` is None while the server has none."""

    debate: str | None
    begun: bool


@dataclass(frozen=True)
class Lost:
    """Told once for each outage."""


class _Refused(ServerError):
    """Trying again would not help."""


async def follow(find: Callable[[], Server], debate: str | None) -> AsyncGenerator[Connected | Lost | str | bytes]:
    """The debate's messages, for ever; with no id, those of whichever is the newest.

    `find` is asked before each connection, since a restarted server may have another port.
    Raises ServerError if the first connection fails, or the token is refused.
    """
    reached = connected = False
    while True:
        try:
            async with aclosing(_visit(find(), debate)) as messages:
                async for message in messages:
                    reached = connected = True
                    yield message
        except (ServerError, OSError) as error:
            if not reached or isinstance(error, _Refused):
                raise
            if connected:
                connected = False
                yield Lost()
            await asyncio.sleep(_RETRY_SECONDS)


async def _visit(server: Server, wanted: str | None) -> AsyncGenerator[Connected | str | bytes]:
    """Ends when there is a newer debate to show."""
    # The environment's proxy cannot reach this machine's loopback.
    remote = not is_loopback(urlsplit(server.url).hostname or "")
    try:
        async with httpx.AsyncClient(trust_env=remote, timeout=_PATIENCE) as http:
            if not (debates := await _debates(http, server)) and not wanted:
                yield Connected(None, begun=False)
                while not await _debates(http, server):  # noqa: ASYNC110  (the server announces no new debate)
                    await asyncio.sleep(_RETRY_SECONDS)
                return
            debate = wanted or debates[0]
            address = server.address(f"ws/{debate}").replace("http", "ws", 1)
            async with connect(address, max_size=None, proxy=remote or None, close_timeout=1) as socket:
                yield Connected(debate, begun=debate in debates)
                while wanted or (await _debates(http, server))[:1] == [debate]:
                    due = asyncio.get_running_loop().time() + _POLL_SECONDS
                    with suppress(TimeoutError):
                        while True:
                            async with asyncio.timeout_at(due):
                                message = await socket.recv()
                            yield message
    except (httpx.HTTPError, httpx.InvalidURL, WebSocketException, OSError) as error:
        if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == CloseCode.POLICY_VIOLATION:
            if wanted:
                raise _Refused(error.rcvd.reason) from None
            return
        raise ServerError(
            f"cannot reach a server at {server.url}: start `hustings serve`, or give its --port, --url or --data-dir"
        ) from error


async def _debates(http: httpx.AsyncClient, server: Server) -> list[str]:
    response = await http.get(server.address("debates"))
    if response.status_code == httpx.codes.UNAUTHORIZED:
        raise _Refused(f"the server at {server.url} needs its token: set HUSTINGS_TOKEN to it")
    if response.is_error and response.status_code != httpx.codes.NOT_FOUND:
        raise ServerError(f"the server at {server.url} answered {response.status_code}: {response.text[:200]}")
    try:
        return [str(entry["debate"]) for entry in response.raise_for_status().json()]
    except httpx.HTTPStatusError, ValueError, TypeError, KeyError:
        raise ServerError(f"what answers at {server.url} is not `hustings serve`: check the address") from None
