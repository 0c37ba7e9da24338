"""A debate replayed at once through Kafka to a viewer, beside the same debate through `annotate`."""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass

import psutil

from ...schemas.errors import ServerError
from ...schemas.speech import Speech
from ...stream.broker.store import Store
from ...stream.replay import replay, reserve
from .commands import as_json, timed
from .memory import peak_megabytes
from .serving import served, viewer
from .turns import count_words, repeated

_PATIENCE = 300


@dataclass(frozen=True)
class Throughput:
    words: int
    # Words a second. Neither counts its start-up.
    annotate: float
    through_kafka: float
    share: float
    catch_up_ms: float
    tagger_mb: float
    # The workers and the broker.
    all_workers_mb: float


async def measure_throughput(turns: Sequence[Speech], words: int, hardware: Sequence[str]) -> list[Throughput]:
    """On a debate of that many words, and on a tenth of it."""
    debates = [repeated(turns, size) for size in (words // 10, words)]
    start_up, _ = min(timed(["annotate", "-", *hardware], "CHAIR: Yes.") for _ in range(2))
    direct = [timed(["annotate", "-", *hardware], as_json(debate))[0] - start_up for debate in debates]
    rows = []
    async with served(hardware) as (store, url):
        await _replayed(store, url, "warm-up", debates[0])
        for number, (debate, seconds) in enumerate(zip(debates, direct, strict=True)):
            streamed = await _replayed(store, url, f"debate-{number}", debate)
            began = time.perf_counter()
            catch_up = 1000 * (await _watched(url, f"debate-{number}", len(debate)) - began)
            children = [child for child in psutil.Process().children() if {"agent", "kafka.Kafka"} & {*child.cmdline()}]
            peaks = {"tagger" in child.cmdline() or child.pid: peak_megabytes(child) for child in children}
            size = count_words(debate)
            rates = size / seconds, size / streamed, seconds / streamed
            rows.append(Throughput(size, *rates, catch_up, peaks[True], sum(peaks.values())))
    return rows


async def _replayed(store: Store, url: str, debate: str, turns: Sequence[Speech]) -> float:
    """Seconds from the start of a replay until a viewer has every turn."""
    began = time.perf_counter()
    watching = asyncio.create_task(_watched(url, debate, len(turns)))
    await reserve(store, debate, turns)
    async for _ in replay(store, debate, turns, 0):
        pass
    return await watching - began


async def _watched(url: str, debate: str, turns: int) -> float:
    """The time at which the last turn came."""
    async with viewer(url, debate) as socket:
        while turns:
            try:
                async with asyncio.timeout(_PATIENCE):
                    turns -= json.loads(await socket.recv())["type"] == "turn"
            except TimeoutError:
                raise ServerError(f"{turns} turns did not reach the viewer") from None
        return time.perf_counter()
