"""Who may reach the server: this machine's own programs and pages, or whoever holds the token."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """With a token, everything but `/health` and the page's own files needs it."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope))
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).send_denial_response(refusal)
        else:
            await refusal(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # A browser lets any site open a websocket to this machine, or post to it.
        if origin is not None and origin.partition("://")[2] != host:
            return PlainTextResponse("pages from other sites may not use this server", 403)
        if self._token is None:
            # A site can also point its own name at this machine.
            try:
                local = is_loopback(urlsplit(f"//{host}").hostname or "")
            except ValueError:
                local = False
            return None if local else PlainTextResponse("with no token set, the host must be localhost", 403)
        path = request.scope["path"]
        if path in ("/", "/overlay", "/health") or path.startswith("/static/"):
            return None
        # Captioning software and browsers' websockets can be given a URL, but no header.
        offered = request.query_params.get("token") or request.headers.get("authorization", "").removeprefix("Bearer ")
        if hmac.compare_digest(offered.encode(), self._token.encode()):
            return None
        return PlainTextResponse("give the server's token, as ?token= or as a Bearer authorization", 401)
