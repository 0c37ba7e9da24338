"""The events' websocket."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...schemas.errors import BrokerError, InputError
from ..broadcaster import Broadcaster, Outdated
from ..timeline import Cursor
from .frames import EXTENSION
from .requests import debate_of

_COUNT = re.compile(r"([a-z]{1,20}):(\d{1,12})")
_READ_AGAIN = 4000
_LONGEST_REASON = 120  # bytes, in a closing frame


def viewers_route(broadcaster: Broadcaster) -> WebSocketRoute:
    async def events(socket: WebSocket) -> None:
        await socket.accept()
        sending = asyncio.create_task(_send_events(socket, broadcaster))
        try:
            # Only reading shows that a viewer of a quiet debate has left.
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()

    return WebSocketRoute("/ws/{debate}", events)


async def _send_events(socket: WebSocket, broadcaster: Broadcaster) -> None:
    with suppress(WebSocketDisconnect):
        try:
            cursor = Cursor[bytes](_had(socket.query_params.get("have", "")), health="health" in socket.query_params)
            await broadcaster.show(debate_of(socket), cursor, socket.scope["extensions"][EXTENSION]["outlet"])
        except InputError as error:
            await socket.close(WS_1008_POLICY_VIOLATION, str(error).encode()[:_LONGEST_REASON].decode(errors="ignore"))
        except Outdated as error:
            await socket.close(_READ_AGAIN, str(error))
        except BrokerError:
            await socket.close(WS_1013_TRY_AGAIN_LATER, "the debate cannot be read just now")


def _had(text: str) -> Counter[str]:
    counts = [_COUNT.fullmatch(part) for part in text.split(",") if part]
    if not all(counts):
        raise InputError("have is a list of counts, as in turn:12,argument:40,sentence:85")
    return Counter({count[1]: int(count[2]) for count in counts if count})
