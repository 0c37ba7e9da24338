"""The route that attaches a resolution's file to a debate."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...schemas.side_stream import DebatedResolution
from ..attaching import attach, debated
from ..broker.store import Store
from ..documents.limits import MAX_FILE_BYTES
from .requests import debate_of, file_of, refusing


def upload_route(store: Store) -> Route:
    reading = asyncio.Lock()  # one file at a time leaves the tagger a core

    async def upload(request: Request) -> Response:
        debate = debate_of(request)
        name, data = await file_of(request, MAX_FILE_BYTES, "resolution")
        async with reading:
            message = await asyncio.to_thread(_read, debate, name, data)
        attachment = await attach(store, message)
        return JSONResponse(attachment.model_dump(include={"debate", "name", "title", "paragraphs"}), 202)

    return Route("/resolutions/{debate}", refusing(upload), methods=["POST", "PUT"])


def _read(debate: str, name: str, data: bytes) -> DebatedResolution:
    from ..documents.read import read_resolution  # its libraries would slow the start of every serve

    return debated(debate, read_resolution(name, data))
