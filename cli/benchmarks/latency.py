"""How soon a live caption, and then its provisional tags, reach a viewer through a real `serve`."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from websockets.asyncio.client import ClientConnection

from ...schemas.errors import ServerError
from ...schemas.events import EVENT, TurnEvent
from ...schemas.speech import WORDS_A_SECOND, Speech
from .serving import Served, served
from .turns import spoken_words
from .waits import percentiles

_LONG_TURN_SECONDS = 300


@dataclass(frozen=True)
class Latency:
    scene: str
    until: str
    captions: int
    p50_ms: float
    p95_ms: float


async def measure_latency(turns: Sequence[Speech], seconds: int, hardware: Sequence[str]) -> list[Latency]:
    """A caption is one word, posted over HTTP at speaking pace."""
    spoken = spoken_words(turns)
    timed, lead = seconds * WORDS_A_SECOND, _LONG_TURN_SECONDS * WORDS_A_SECOND
    monologue = [("SPEAKER", word) for _, word in islice(cycle(spoken), lead + timed)]
    async with served(hardware) as serve:
        return [
            *await _scene("a debate", serve, "debate", list(islice(cycle(spoken), timed)), 0),
            *await _scene("five minutes into one turn", serve, "monologue", monologue, lead),
        ]


async def _scene(scene: str, serve: Served, debate: str, words: list[tuple[str, str]], lead: int) -> list[Latency]:
    """The first `lead` words are sent quickly, and not timed."""
    seen: list[tuple[float, TurnEvent]] = []
    sent: list[float] = []
    async with serve.socket(f"ws/{debate}") as socket:
        reading = asyncio.create_task(_read_turns(socket, seen, len(words)))
        due = time.perf_counter()
        for index, (speaker, word) in enumerate(words):
            due = time.perf_counter() + 2 if index == lead else due + (index > lead) / WORDS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            sent.append(time.perf_counter())
            caption = {"speaker": speaker, "text": word, "rolling": False}
            (await serve.http.post(f"/ingest/{debate}", json=caption)).raise_for_status()
        try:
            await asyncio.wait_for(reading, 60)
        except TimeoutError as error:
            raise ServerError(f"not every caption of {scene} reached the viewer in a final turn") from error
    finals = [turn for _, turn in seen if turn.final]
    ends = [(turn.turn, word.end()) for turn in finals for word in re.finditer(r"\S+", turn.text)]

    def latency(until: str, reach: Callable[[TurnEvent], int]) -> Latency:
        waits = [
            next(at for at, turn in seen if turn.turn == number and reach(turn) >= end) - began
            for began, (number, end) in zip(sent[lead:], ends[lead:], strict=True)
        ]
        return Latency(scene, until, len(waits), *percentiles(waits))

    return [latency("text", lambda turn: len(turn.text)), latency("tags", lambda turn: turn.tagged)]


async def _read_turns(socket: ClientConnection, seen: list[tuple[float, TurnEvent]], words: int) -> None:
    """Until final turns hold that many words."""
    while words > 0:
        event = EVENT.validate_json(await socket.recv())
        if isinstance(event, TurnEvent):
            seen.append((time.perf_counter(), event))
            words -= len(event.text.split()) * event.final
