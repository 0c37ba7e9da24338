"""Many debates at once, each captioned at speaking pace and watched: how soon a finished turn has its final tags."""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, cycle

from websockets.asyncio.client import ClientConnection

from ...schemas.speech import WORDS_A_SECOND, Speech
from .serving import PATIENCE, Served, served
from .turns import plain_words
from .waits import percentiles

# The first turn of each debate is sent in part at once, and the workers get so many seconds to take that in.
_LEAD = 5


@dataclass(frozen=True)
class Crowd:
    debates: int
    turns: int
    p50_ms: float
    p95_ms: float


async def measure_debates(turns: Sequence[Speech], debates: int, seconds: int, hardware: Sequence[str]) -> Crowd:
    spoken = [(turn.speaker, words) for turn in turns if (words := plain_words(turn))]
    async with served(hardware) as serve, asyncio.timeout(seconds + PATIENCE):
        each = await asyncio.gather(*(_debate(serve, number, spoken, seconds) for number in range(debates)))
    waits = list(chain(*each))
    return Crowd(debates, len(waits), *percentiles(waits))


async def _debate(serve: Served, number: int, spoken: list[tuple[str, list[str]]], seconds: int) -> list[float]:
    """A caption a second, from a random word on, until the time is up. The first debate also finishes a turn."""
    chance = random.Random(number)
    (first,) = chance.choices(range(len(spoken)), [len(words) for _, words in spoken])
    lead, ended, arrived = (
        chance.randrange(len(spoken[first][1])),
        dict[int, float](),
        asyncio.Queue[tuple[int, float]](),
    )
    await asyncio.sleep(chance.uniform(0, _LEAD))
    async with serve.socket(f"ws/d{number}") as viewer, serve.socket(f"ingest/d{number}") as feed:
        reading, said, due = asyncio.create_task(_read(viewer, arrived)), 0, time.perf_counter()
        until = due + _LEAD + seconds
        for speaker, words in cycle(spoken[first:] + spoken[:first]):
            at = 0
            while at < len(words) and (due < until or not (ended or number)):
                some, lead = words[at : at + (lead or WORDS_A_SECOND)], 0
                await asyncio.sleep(due - time.perf_counter())
                due += _LEAD if not said else len(some) / WORDS_A_SECOND
                at, said = at + len(some), said + len(some)
                caption = {"speaker": speaker, "text": " ".join(some), "rolling": False, "close": at == len(words)}
                if at == len(words) and said > len(some):
                    ended[said] = time.perf_counter()
                await feed.send(json.dumps(caption))
            if at < len(words):
                break
        waits, heard = [], 0
        while heard < max(ended, default=0):
            heard, when = await arrived.get()
            waits += [when - ended[heard]] if heard in ended else []
        reading.cancel()
    return waits


async def _read(viewer: ClientConnection, arrived: asyncio.Queue[tuple[int, float]]) -> None:
    """For each final turn, the count of words so far. Its spans are sent with it."""
    words = 0
    async for message in viewer:
        if '"final":true' in message and (event := json.loads(message))["type"] == "turn":
            words += len(event["text"].split())
            arrived.put_nowait((words, time.perf_counter()))
