"""The routes: health, metrics, schemas, debates and their files, the events' websocket, ingest and the viewer."""

from collections.abc import Callable

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...schemas.catalogue import MESSAGES, json_schema
from ...schemas.errors import BrokerError
from ..broadcaster import Broadcaster
from . import STATIC
from .exporting import export_route
from .guard import Tokens
from .ingest import ingest_routes
from .transcripts import transcript_route
from .upload import upload_route
from .viewers import viewers_route
from .working import working_routes

_POLICY = "default-src 'self'; img-src 'self' data:"
# A recording may be anywhere. No other site may frame the buttons that write.
_VIEWERS_POLICY = f"{_POLICY}; media-src 'self' blob: http: https:; frame-ancestors 'self'"


def web_app(broadcaster: Broadcaster, status: Callable[[], dict[str, object]], tokens: Tokens | None) -> Starlette:
    """`status` describes the service; its `ready` says whether it can do its work."""
    store = broadcaster.store

    async def page(request: Request) -> Response:
        name, policy = ("overlay.html", _POLICY) if request.url.path == "/overlay" else ("index.html", _VIEWERS_POLICY)
        return FileResponse(
            STATIC / name, headers={"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
        )

    async def health(_: Request) -> Response:
        now = status()
        return JSONResponse(now, 200 if now["ready"] else 503)

    async def metrics(_: Request) -> Response:
        return Response(await broadcaster.metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    async def access(request: Request) -> Response:
        rights = {"write": request.scope["may_write"], "read_token": tokens and tokens.read}
        return JSONResponse(rights, headers={"Cache-Control": "no-store"})

    async def schema(request: Request) -> Response:
        if (name := request.path_params.get("name")) is None:
            return JSONResponse(list(MESSAGES))
        if name not in MESSAGES:
            return PlainTextResponse(f"there are schemas for {', '.join(MESSAGES)}", 404)
        return JSONResponse(json_schema(name))

    async def debates(_: Request) -> Response:
        live = broadcaster.activity.live
        return JSONResponse(
            [
                {"debate": it.debate, "created": it.created, "live": not it.replaces and live(it.debate, it.created)}
                for it in await store.debates()
            ]
        )

    async def broker_failed(_: Request, error: Exception) -> Response:
        return PlainTextResponse(str(error), 503)

    routes = [
        Route("/", page),
        Route("/health", health),
        Route("/metrics", metrics),
        Route("/access", access),
        Route("/overlay", page),
        Route("/schemas", schema),
        Route("/schemas/{name}", schema),
        Route("/debates", debates),
        export_route(store, broadcaster.new_desk),
        *working_routes(broadcaster),
        transcript_route(store),
        viewers_route(broadcaster),
        *ingest_routes(store),
        upload_route(store),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Starlette(routes=routes, exception_handlers={BrokerError: broker_failed})
