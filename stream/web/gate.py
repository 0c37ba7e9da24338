"""How much the server takes on at once, and how fast."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .guard import refuse, writes

# Each writer may hold a message in memory, and each upload a file.
_MOST_WRITERS, _MOST_UPLOADS = 500, 4
_WINDOW_SECONDS = 5


@dataclass(frozen=True)
class Limits:
    # Open at once to read, which is nearly all viewers.
    connections: int = 10_000
    # Writes a second from one address.
    rate: int = 1_000


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        # Once set, nothing more is written, and viewers stay.
        self.closing = False
        self._app, self._open = app, Counter[str]()
        self._most = {"readers": limits.connections, "writers": _MOST_WRITERS, "uploads": _MOST_UPLOADS}
        self._rate, self._allowance = (
            limits.rate,
            RateLimitItemPerSecond(limits.rate * _WINDOW_SECONDS, _WINDOW_SECONDS),
        )
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, client = scope["path"], (scope.get("client") or [""])[0]
        upload = path == "/transcripts" or path.startswith("/resolutions/") or path.endswith("/official")
        kind = "readers" if not writes(scope) else "uploads" if upload else "writers"
        if path not in ("/health", "/metrics") and (refusal := self._refusal(kind, client)):
            await refuse(
                PlainTextResponse(*refusal, headers={"Retry-After": str(_WINDOW_SECONDS)}), scope, receive, send
            )
            return

        async def paced() -> Message:
            """A websocket's sender cannot be refused one message, so it is made to wait."""
            while not self._limiter.hit(self._allowance, client):  # noqa: ASYNC110  (the limiter has no event)
                await asyncio.sleep(0.1)
            return await receive()

        self._open[kind] += 1
        try:
            await self._app(scope, paced if scope["type"] == "websocket" and kind == "writers" else receive, send)
        finally:
            self._open[kind] -= 1

    def _refusal(self, kind: str, client: str) -> tuple[str, int] | None:
        if self._open[kind] >= self._most[kind]:
            return f"the server takes at most {self._most[kind]:,} {kind} at once: try again", 503
        if kind != "readers" and self.closing:
            return "the server is stopping: try again when it is back", 503
        if kind != "readers" and not self._limiter.hit(self._allowance, client):
            return f"the server takes at most {self._rate:,} writes a second from one address: slow down", 429
        return None
