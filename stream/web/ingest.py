"""Caption ingest: Zoom's and YouTube's POSTs, and JSON messages by POST or on a websocket."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from urllib.parse import parse_qsl

from cachetools import TTLCache
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...schemas.captions import Caption
from ...schemas.errors import BrokerError, Conflict, InputError, NoSuchDebate
from ..broker.store import Store
from ..live import topic, youtube, zoom
from ..live.protocols import MAX_MESSAGE_BYTES, decoded, explained, parse, unsent
from .requests import Handler, body_of, debate_of, refusing

_BODY_PATIENCE = 10.0

_Protocol = Callable[[str, str, int | None], Caption]


def ingest_routes(store: Store) -> list[BaseRoute]:
    reserved: TTLCache[str, bool] = TTLCache(4_096, 60)

    async def keep(debate: str, captions: list[Caption]) -> None:
        if captions and (debate not in reserved or debate in store.deleted):
            await topic.reserve(store, debate)
            reserved[debate] = True
        await topic.publish(store, captions)

    def posted(protocol: _Protocol) -> Handler:
        async def post(request: Request) -> Response:
            debate, seq = debate_of(request), _seq(request)
            with explained():
                caption = protocol(debate, await _body(request), seq)
            await keep(debate, [caption])
            return PlainTextResponse(youtube.receipt(datetime.now(UTC)))

        return post

    async def post_json(request: Request) -> Response:
        debate = debate_of(request)
        captions = parse(debate, await _body(request))
        await keep(debate, captions)
        return JSONResponse({"captions": len(captions)})

    async def last_seq(request: Request) -> Response:
        entry, known = await store.locate(debate_of(request))
        last = await topic.last_caption(store, entry, zoom.FEED, "seq") if known else None
        return PlainTextResponse(str(last.seq if last else 0))

    async def listen(socket: WebSocket) -> None:
        await socket.accept()
        before: list[Caption] = []
        for number in count(1):
            frame = await socket.receive()
            if frame["type"] == "websocket.disconnect":
                return
            try:
                debate = debate_of(socket)
                captions = parse(debate, frame.get("text") or decoded(frame.get("bytes") or b""))
                await keep(debate, unsent(captions, before))
            except (InputError, BrokerError) as error:
                await _answer(socket, {"type": "error", "message": number, "reason": str(error)})
                if isinstance(error, BrokerError | Conflict | NoSuchDebate):
                    with suppress(WebSocketDisconnect, RuntimeError):
                        broker = isinstance(error, BrokerError)
                        await socket.close(WS_1013_TRY_AGAIN_LATER if broker else WS_1008_POLICY_VIOLATION)
                    return
                continue
            before = captions or before
            # Only on request: unread answers would in the end stall a sender that only writes.
            if _parameters(socket).get("ack") == "1":
                await _answer(socket, {"type": "ack", "message": number})

    def routes(path: str, handler: Handler, method: str) -> list[BaseRoute]:
        # Software that expects a URL with a query appends `&seq=N`, which then lands in the path.
        return [Route(path + suffix, refusing(handler), methods=[method]) for suffix in ("&{query:path}", "")]

    # Zoom's senders find the look-up by replacing `/closedcaption` in the URL, so that name serves too.
    zoom_paths = ["/ingest/{debate}/zoom", "/ingest/{debate}/closedcaption"]
    return [
        *(route for path in zoom_paths for route in routes(path, posted(zoom.caption), "POST")),
        *(route for path in zoom_paths for route in routes(f"{path}/seq", last_seq, "GET")),
        *routes("/ingest/{debate}/youtube", posted(youtube.caption), "POST"),
        *routes("/ingest/{debate}", post_json, "POST"),
        WebSocketRoute("/ingest/{debate}", listen),
    ]


def _parameters(connection: HTTPConnection) -> dict[str, str]:
    """Also those appended with `&` to a URL that had no query, or with `?` to one that had."""
    query = f"{connection.path_params.get('query', '')}&{connection.scope['query_string'].decode('latin-1')}"
    return dict(parse_qsl(query.replace("?", "&")))


def _seq(request: Request) -> int | None:
    seq = _parameters(request).get("seq")
    if seq is not None and not (seq.isdecimal() and len(seq) < 19):
        raise InputError(f"seq must be a whole number, not {seq[:40]!r}")
    return None if seq is None else int(seq)


async def _body(request: Request) -> str:
    return decoded(await body_of(request, MAX_MESSAGE_BYTES, _BODY_PATIENCE))


async def _answer(socket: WebSocket, answer: dict[str, object]) -> None:
    """A sender may have left with messages still queued, and those must be kept all the same."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_json(answer)
