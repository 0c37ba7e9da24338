"""How soon one person's action reaches another viewer, in a long debate whose captions are still coming."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle

from ...schemas.spans import WORD
from ...schemas.speech import WORDS_A_SECOND, Speech
from .serving import PATIENCE, Served, served
from .turns import plain_words, repeated, spoken_words
from .waits import percentiles

_BETWEEN_ACTIONS = 0.25
_KINDS: dict[str, dict[str, str]] = {
    "flag": {},
    "note": {"text": "Ask the ministry."},
    "words": {"text": "really"},
    "tag": {"label": "claim"},
    "reassign": {"name": "CHAIR"},
    "name": {"label": "CHAIR"},
}


@dataclass(frozen=True)
class Reach:
    kind: str
    actions: int
    p50_ms: float
    p95_ms: float


async def measure_desk(turns: Sequence[Speech], words: int, seconds: int, hardware: Sequence[str]) -> list[Reach]:
    async with served(hardware) as serve:
        for turn in repeated(turns, words):
            caption = {"speaker": turn.speaker, "text": " ".join(plain_words(turn)), "rolling": False, "close": True}
            (await serve.http.post("/ingest/desk", json=caption)).raise_for_status()
        await serve.settled()
        texts = [json.loads(line)["text"] for line in (await serve.http.get("/debates/desk/export")).iter_lines()]
        speaking = asyncio.create_task(_speak(serve, turns))
        try:
            waits = await _act(serve, texts, max(round(seconds / _BETWEEN_ACTIONS), len(_KINDS)))
        finally:
            speaking.cancel()
    waits["all"] = [wait for some in waits.values() for wait in some]
    return [Reach(kind, len(some), *percentiles(some)) for kind, some in waits.items()]


async def _speak(serve: Served, turns: Sequence[Speech]) -> None:
    for speaker, word in cycle(spoken_words(turns)):
        await serve.http.post("/ingest/desk", json={"speaker": speaker, "text": word, "rolling": False})
        await asyncio.sleep(1 / WORDS_A_SECOND)


async def _act(serve: Served, texts: list[str], actions: int) -> dict[str, list[float]]:
    """An action's own event comes after those that show its effect."""
    waits: dict[str, list[float]] = defaultdict(list)
    async with serve.socket("ws/desk") as other, asyncio.timeout(PATIENCE):

        async def arrival(words: str) -> float:
            while words not in await other.recv(decode=True):
                pass
            return time.perf_counter()

        await arrival('"final":false')
        for number, (kind, fields), turn in zip(range(actions), cycle(_KINDS.items()), count(0, 7)):
            text = texts[turn := turn % len(texts)]
            end = next(WORD.finditer(text)).end()
            place = {"turn": turn, "seen": text, "start": 0, "end": end}
            action = {"id": f"a{number}", "kind": kind, "author": "bench", "place": place, "name": f"N{number}"}
            arriving, began = asyncio.create_task(arrival(f'"desk/action/a{number}"')), time.perf_counter()
            (await serve.http.post("/debates/desk/actions", json=action | fields)).raise_for_status()
            waits[kind].append(await arriving - began)
            texts[turn] = fields["text"] + text[end:] if kind == "words" else text
            await asyncio.sleep(_BETWEEN_ACTIONS)
    return waits
