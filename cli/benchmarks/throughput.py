"""A debate replayed at once through Kafka to a viewer, beside the same debate through `annotate`."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...schemas.speech import Speech
from ...stream.broadcaster import LINGER
from .commands import as_json, timed
from .memory import peak_megabytes
from .serving import PATIENCE, Served, served
from .turns import count_words, repeated

_QUIET = 2.0


@dataclass(frozen=True)
class Throughput:
    words: int
    # Words a second. Neither counts its start-up.
    annotate: float
    through_kafka: float
    share: float
    # Until a late viewer has every event: the first, for whom they are read from Kafka, and the next.
    catch_up_ms: float
    next_catch_up_ms: float
    tagger_mb: float
    # The workers and the broker.
    all_workers_mb: float


async def measure_throughput(turns: Sequence[Speech], words: int, hardware: Sequence[str]) -> list[Throughput]:
    """On a debate of that many words, and on a tenth of it."""
    debates = [repeated(turns, size) for size in (words // 10, words)]
    start_up, _ = min(timed(["annotate", "-", *hardware], "CHAIR: Yes.") for _ in range(2))
    direct = [timed(["annotate", "-", *hardware], as_json(debate))[0] - start_up for debate in debates]
    rows = []
    async with served(hardware) as serve:
        await _replayed(serve, "warm-up", debates[0])
        for number, (debate, seconds) in enumerate(zip(debates, direct, strict=True)):
            await serve.settled()
            streamed = await _replayed(serve, f"debate-{number}", debate)
            await serve.settled()
            await asyncio.sleep(LINGER + 1)
            first, second = [await _catch_up(serve, f"debate-{number}") for _ in range(2)]
            peaks = {"tagger" in it.cmdline() or it.pid: peak_megabytes(it) for it in serve.process.children()}
            size = count_words(debate)
            rates = size / seconds, size / streamed, seconds / streamed
            rows.append(Throughput(size, *rates, first, second, peaks[True], sum(peaks.values())))
    return rows


async def _replayed(serve: Served, debate: str, turns: Sequence[Speech]) -> float:
    began = time.perf_counter()
    await serve.watched_replay(debate, turns)
    return time.perf_counter() - began


async def _catch_up(serve: Served, debate: str) -> float:
    """Milliseconds from connecting to the last event before a silence."""
    began = time.perf_counter()
    async with serve.socket(f"ws/{debate}") as socket:
        await asyncio.wait_for(socket.recv(), PATIENCE)
        last = time.perf_counter()
        with suppress(TimeoutError):
            while True:
                async with asyncio.timeout(_QUIET):
                    await socket.recv()
                last = time.perf_counter()
    return 1000 * (last - began)
