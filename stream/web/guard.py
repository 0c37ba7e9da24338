"""Who may reach the server: this machine's own programs and pages, or whoever holds a token."""

import hmac
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Tokens:
    """The one that writes also reads."""

    write: str = field(repr=False)
    read: str = field(repr=False)


def writes(scope: Scope) -> bool:
    return bool(scope.get("method", "GET") not in ("GET", "HEAD") or scope["path"].startswith("/ingest/"))


async def refuse(refusal: Response, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await WebSocket(scope, receive, send).send_denial_response(refusal)
    else:
        await refusal(scope, receive, send)


class Guard:
    """With tokens, everything but `/health` and the page's own files needs one. It notes `may_write` in the scope."""

    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := self._refusal(HTTPConnection(scope)):
            await refuse(refusal, scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        host, origin, scope = request.headers.get("host", ""), request.headers.get("origin"), request.scope
        # A browser lets any site open a websocket to this machine, or post to it.
        if origin is not None and origin.partition("://")[2] != host:
            return PlainTextResponse("pages from other sites may not use this server", 403)
        if self._tokens is None:
            scope["may_write"] = True
            # A site can also point its own name at this machine.
            try:
                local = is_loopback(urlsplit(f"//{host}").hostname or "")
            except ValueError:
                local = False
            return None if local else PlainTextResponse("with no token set, the host must be localhost", 403)
        if scope["path"] in ("/", "/overlay", "/health") or scope["path"].startswith("/static/"):
            return None
        # Captioning software and browsers' websockets can be given a URL, but no header.
        offered = request.query_params.get("token") or request.headers.get("authorization", "").removeprefix("Bearer ")
        scope["may_write"] = hmac.compare_digest(offered.encode(), self._tokens.write.encode())
        if scope["may_write"]:
            return None
        if hmac.compare_digest(offered.encode(), self._tokens.read.encode()):
            return PlainTextResponse("that token only reads: give the one that writes", 403) if writes(scope) else None
        return PlainTextResponse("give the server's token, as ?token= or as a Bearer authorization", 401)
