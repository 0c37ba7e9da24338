"""The route that gives a debate as a file."""

import asyncio
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...schemas.errors import InputError
from ..broker.store import Store
from ..desk import NewDesk
from ..exports import FORMATS
from ..exports.stored import stored
from .requests import debate_of, refusing


def export_route(store: Store, new_desk: NewDesk) -> Route:
    writing = asyncio.Lock()  # one file at a time leaves the tagger a core

    async def export(request: Request) -> Response:
        debate, chosen = debate_of(request), FORMATS.get(request.query_params.get("format", "jsonl"))
        if chosen is None:
            raise InputError(f"the format is one of {', '.join(FORMATS)}")
        async with writing:
            turns = await stored(store, debate, new_desk, "original" in request.query_params)
            body = await asyncio.to_thread(lambda: b"".join(chosen.write(turns)))
        name = f"attachment; filename*=UTF-8''{quote(debate + chosen.suffix)}"
        headers = {"Content-Disposition": name, "X-Content-Type-Options": "nosniff"}
        return Response(body, headers=headers, media_type=chosen.media_type)

    return Route("/debates/{debate}/export", refusing(export))
