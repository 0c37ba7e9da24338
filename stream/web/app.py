"""The routes: health, schemas, debates and their files, the events' websocket, ingest and the viewer."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...schemas.catalogue import MESSAGES, json_schema
from ...schemas.errors import BrokerError
from ...schemas.messages import DEBATE_ID_RULE, is_debate_id
from ..broadcaster import Broadcaster
from ..broker.store import Store
from . import STATIC
from .exporting import Completion, export_route
from .guard import Guard
from .ingest import ingest_routes
from .listing import debates_route
from .transcripts import transcript_route
from .upload import upload_route

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "Referrer-Policy": "no-referrer",
}


def web_app(store: Store, status: Callable[[], dict[str, object]], token: str | None, complete: Completion) -> ASGIApp:
    """`status` describes the service; its `ready` says whether turns can be tagged."""
    broadcaster = Broadcaster(store)

    async def page(request: Request) -> Response:
        name = "overlay.html" if request.url.path == "/overlay" else "index.html"
        return FileResponse(STATIC / name, headers=_PAGE_HEADERS)

    async def health(_: Request) -> Response:
        now = status()
        return JSONResponse(now, 200 if now["ready"] else 503)

    async def schema(request: Request) -> Response:
        if (name := request.path_params.get("name")) is None:
            return JSONResponse(list(MESSAGES))
        if name not in MESSAGES:
            return PlainTextResponse(f"there are schemas for {', '.join(MESSAGES)}", 404)
        return JSONResponse(json_schema(name))

    async def events(socket: WebSocket) -> None:
        await socket.accept()
        if not is_debate_id(socket.path_params["debate"]):
            await socket.close(WS_1008_POLICY_VIOLATION, DEBATE_ID_RULE)
            return
        sending = asyncio.create_task(_send_events(socket, broadcaster))
        try:
            # Only reading shows that a viewer of a quiet debate has left.
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()

    async def broker_failed(_: Request, error: Exception) -> Response:
        return PlainTextResponse(str(error), 503)

    routes = [
        Route("/", page),
        Route("/health", health),
        Route("/overlay", page),
        Route("/schemas", schema),
        Route("/schemas/{name}", schema),
        debates_route(store),
        export_route(store, complete),
        transcript_route(store),
        WebSocketRoute("/ws/{debate}", events),
        *ingest_routes(store),
        upload_route(store),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={BrokerError: broker_failed}), token)


async def _send_events(socket: WebSocket, broadcaster: Broadcaster) -> None:
    with suppress(WebSocketDisconnect):
        try:
            async with aclosing(broadcaster.events(socket.path_params["debate"])) as events:
                async for event in events:
                    await socket.send_text(event)
        except BrokerError:
            await socket.close(WS_1013_TRY_AGAIN_LATER, "the broker cannot be reached")
