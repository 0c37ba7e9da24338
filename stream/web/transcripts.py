"""The route that takes a transcript's file, and replays it."""

import asyncio
import logging
import math
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...schemas.errors import BrokerError, InputError, NoSuchDebate
from ...schemas.speech import Speech
from ..broker.store import Store
from ..readers.decoding import decode
from ..readers.transcript import Transcript, read
from ..replay import fingerprint, replay
from .requests import file_of, refusing

# Five hours in the wordiest format.
MAX_UPLOAD_BYTES = 25_000_000
_MOST_REPLAYS = 32

log = logging.getLogger(__name__)


def transcript_route(store: Store) -> Route:
    reading = asyncio.Lock()
    replays: dict[str, asyncio.Task[None]] = {}

    async def upload(request: Request) -> Response:
        speed = _speed(request.query_params.get("speed", "1"))
        name, data = await file_of(request, MAX_UPLOAD_BYTES, "transcript")
        async with reading:
            transcript = await asyncio.to_thread(one_transcript, name, data)
            if speed and sum(not task.done() for task in replays.values()) >= _MOST_REPLAYS:
                raise HTTPException(429, f"{_MOST_REPLAYS} uploads are replaying already: wait, or send it at once")
            debate = await _reserved(store, transcript)
            # The same file again goes on at the new speed.
            for over in [other for other, task in replays.items() if other == debate or task.done()]:
                replays.pop(over).cancel()
            replays[debate] = asyncio.create_task(_send(store, debate, transcript.turns, speed))
        return JSONResponse({"debate": debate, "turns": len(transcript.turns)}, 202)

    return Route("/transcripts", refusing(upload), methods=["POST"])


def _speed(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise InputError("the speed is a number: 1 is as spoken, and 0 is at once")


def one_transcript(name: str, data: bytes) -> Transcript:
    first, *others = read([decode(name, data)])
    if others:
        raise InputError(f"{name} holds {1 + len(others)} debates, and one is wanted; `hustings replay` takes several")
    return first


async def _reserved(store: Store, transcript: Transcript) -> str:
    """The file's name, or if another transcript has that, the same with part of this one's fingerprint."""
    source = fingerprint(transcript.turns)
    for debate in (transcript.debate, f"{transcript.debate}-{source[:8]}"):
        with suppress(NoSuchDebate):
            if (await store.register(debate, source)).source == source:
                return debate
    raise InputError(f"the debate id {transcript.debate} is in use: rename the file")


async def _send(store: Store, debate: str, turns: list[Speech], speed: float) -> None:
    try:
        async for _ in replay(store, debate, turns, speed):
            pass
    except BrokerError as error:
        log.warning("The replay of %s has stopped; upload it again to go on: %s", debate, error)
