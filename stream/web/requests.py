"""What the routes that take input share: the debate's id, a body of limited size, and refusals."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response

from ...schemas.errors import Conflict, InputError, NoSuchDebate
from ...schemas.messages import DEBATE_ID_RULE, is_debate_id

Handler = Callable[[Request], Awaitable[Response]]

_FILE_PATIENCE = 120.0
_LONGEST_NAME = 255


def refusing(handler: Handler) -> Handler:
    async def handle(request: Request) -> Response:
        try:
            return await handler(request)
        except InputError as error:
            taken = isinstance(error, Conflict)
            return PlainTextResponse(str(error), 409 if taken else 404 if isinstance(error, NoSuchDebate) else 400)

    return handle


def debate_of(connection: HTTPConnection) -> str:
    debate: str = connection.path_params["debate"].partition("&")[0]
    if not is_debate_id(debate):
        raise InputError(DEBATE_ID_RULE)
    return debate


async def file_of(request: Request, limit: int, usual_name: str) -> tuple[str, bytes]:
    """An uploaded file's name, from the query, and its bytes."""
    data = await body_of(request, limit, _FILE_PATIENCE)
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise InputError("send the file itself as the body, not a form: curl --data-binary @FILE")
    return request.query_params.get("name", "")[:_LONGEST_NAME] or usual_name, data


async def body_of(request: Request, limit: int, patience: float) -> bytes:
    too_long = HTTPException(413, f"a body holds at most {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_long
    body = bytearray()
    try:
        async with asyncio.timeout(patience):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_long
    except TimeoutError, ClientDisconnect:
        raise HTTPException(408, f"the body did not arrive whole within {patience:.0f} s") from None
    return bytes(body)
