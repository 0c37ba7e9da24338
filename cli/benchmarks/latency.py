"""How soon a live caption, and then its provisional tags, reach a viewer through a real `serve`."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import httpx
import numpy as np
from websockets.asyncio.client import ClientConnection

from ...schemas.errors import ServerError
from ...schemas.events import EVENT, TurnEvent
from ...schemas.speech import WORDS_A_SECOND, Speech
from .serving import credentials, served, viewer

_LONG_TURN_SECONDS = 300
# Without the marks that the assembler reads as a speaker or a stage direction, so that each caption stays one word.
_PLAIN_WORD = re.compile(r"\w[\w'’-]*[,.?!]?")


@dataclass(frozen=True)
class Latency:
    scene: str
    until: str
    captions: int
    p50_ms: float
    p95_ms: float


async def measure_latency(turns: Sequence[Speech], seconds: int, hardware: Sequence[str]) -> list[Latency]:
    """A caption is one word, posted over HTTP at speaking pace."""
    spoken = [(turn.speaker, word) for turn in turns for word in _PLAIN_WORD.findall(turn.text)]
    timed, lead = seconds * WORDS_A_SECOND, _LONG_TURN_SECONDS * WORDS_A_SECOND
    monologue = [("SPEAKER", word) for _, word in islice(cycle(spoken), lead + timed)]
    async with served(hardware) as (_, url):
        return [
            *await _scene("a debate", url, "debate", list(islice(cycle(spoken), timed)), 0),
            *await _scene("five minutes into one turn", url, "monologue", monologue, lead),
        ]


async def _scene(scene: str, url: str, debate: str, words: list[tuple[str, str]], lead: int) -> list[Latency]:
    """The first `lead` words are sent quickly, and not timed."""
    seen: list[tuple[float, TurnEvent]] = []
    sent: list[float] = []
    async with (
        viewer(url, debate) as socket,
        httpx.AsyncClient(base_url=url, headers=credentials(), trust_env=False) as client,
    ):
        reading = asyncio.create_task(_read_turns(socket, seen, len(words)))
        due = time.perf_counter()
        for index, (speaker, word) in enumerate(words):
            due = time.perf_counter() + 2 if index == lead else due + (index > lead) / WORDS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            sent.append(time.perf_counter())
            caption = {"speaker": speaker, "text": word, "rolling": False}
            (await client.post(f"/ingest/{debate}", json=caption)).raise_for_status()
        try:
            await asyncio.wait_for(reading, 60)
        except TimeoutError as error:
            raise ServerError(f"not every caption of {scene} reached the viewer in a final turn") from error
    finals = [turn for _, turn in seen if turn.final]
    ends = [(turn.turn, word.end()) for turn in finals for word in re.finditer(r"\S+", turn.text)]

    def latency(until: str, reach: Callable[[TurnEvent], int]) -> Latency:
        waits = [
            1000 * (next(at for at, turn in seen if turn.turn == number and reach(turn) >= end) - began)
            for began, (number, end) in zip(sent[lead:], ends[lead:], strict=True)
        ]
        return Latency(scene, until, len(waits), float(np.percentile(waits, 50)), float(np.percentile(waits, 95)))

    return [latency("text", lambda turn: len(turn.text)), latency("tags", lambda turn: turn.tagged)]


async def _read_turns(socket: ClientConnection, seen: list[tuple[float, TurnEvent]], words: int) -> None:
    """Until final turns hold that many words."""
    while words > 0:
        event = EVENT.validate_json(await socket.recv())
        if isinstance(event, TurnEvent):
            seen.append((time.perf_counter(), event))
            words -= len(event.text.split()) * event.final
