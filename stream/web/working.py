"""The routes by which a desk works: its actions, the official transcript, and the recording."""

import asyncio
import time
from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from ...schemas.actions import ACTION, Prepare, Swap
from ...schemas.brief import Name
from ...schemas.errors import InputError, explain
from ..broadcaster import Broadcaster
from ..desk.swapping import swap_in
from .media import media_type
from .requests import body_of, debate_of, file_of, refusing
from .transcripts import MAX_UPLOAD_BYTES, one_transcript

# Room for the longest turn as it was seen, and as it is to be.
_MAX_ACTION_BYTES = 2 * 2**20
_PATIENCE = 10.0
_FIELDS, _AUTHOR = TypeAdapter(dict[str, object]), TypeAdapter[str](Name)


def working_routes(broadcaster: Broadcaster) -> list[Route]:
    async def act(request: Request) -> Response:
        own = {"debate": debate_of(request), "at": time.time(), "moved": False}
        try:
            fields = _FIELDS.validate_json(await body_of(request, _MAX_ACTION_BYTES, _PATIENCE))
            action = ACTION.validate_python(fields | own)
        except ValidationError as error:
            raise InputError(f"not a valid action: {explain(error)}") from None
        if isinstance(action, Prepare | Swap):
            raise InputError("a debate file is loaded by `hustings prepare`, and a transcript by `hustings swap`")
        return JSONResponse((await broadcaster.act(action)).model_dump(include={"id", "at", "item"}))

    async def official(request: Request) -> Response:
        try:
            debate, author = debate_of(request), _AUTHOR.validate_python(request.query_params.get("author", ""))
        except ValidationError as error:
            raise InputError(f"give your name as ?author=: {explain(error)}") from None
        transcript = await asyncio.to_thread(one_transcript, *await file_of(request, MAX_UPLOAD_BYTES, "transcript"))
        return JSONResponse(
            asdict(await swap_in(broadcaster.store, broadcaster.new_desk, debate, transcript.turns, author))
        )

    async def recording(request: Request) -> Response:
        async with broadcaster.channel(debate_of(request)) as channel:
            given = channel.desk.brief.recording
        file = Path(given.file if given else "")
        if not (kind := media_type(file)) or not await asyncio.to_thread(file.is_file):
            raise HTTPException(404, "this server has no recording of that debate")
        return FileResponse(file, media_type=kind, headers={"X-Content-Type-Options": "nosniff"})

    return [
        Route("/debates/{debate}/actions", refusing(act), methods=["POST"]),
        Route("/debates/{debate}/official", refusing(official), methods=["POST"]),
        Route("/debates/{debate}/recording", refusing(recording)),
    ]
