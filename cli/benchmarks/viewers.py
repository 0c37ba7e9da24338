"""Many viewers of one live debate: how soon each has each caption."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from urllib.parse import urlsplit

from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from ...schemas.speech import WORDS_A_SECOND, Speech
from ..web import allow_files
from .serving import PATIENCE, served
from .turns import spoken_words
from .waits import percentiles

_AT_ONCE = 250
_FIRST_NUMBER = 7_000_000


@dataclass(frozen=True)
class Audience:
    viewers: int
    deliveries: int
    p50_ms: float
    p95_ms: float


class _Viewer(asyncio.Protocol):
    """It only looks for each caption's number. Real viewers have cores of their own; these share the server's."""

    def __init__(self) -> None:
        self.arrivals: list[float] = []
        self._tail = b""

    def data_received(self, data: bytes) -> None:
        data = self._tail + data
        while b"n%d" % (_FIRST_NUMBER + len(self.arrivals)) in data:
            self.arrivals.append(time.perf_counter())
        self._tail = data[-16:]


async def measure_viewers(turns: Sequence[Speech], count: int, seconds: int, hardware: Sequence[str]) -> Audience:
    """A caption a second, whose last word is its number. The first is not timed."""
    allow_files(count + 1000)
    spoken = cycle(spoken_words(turns))
    async with served(hardware) as serve, asyncio.timeout(seconds + PATIENCE):
        server, client = urlsplit(serve.url), ClientProtocol(parse_uri(f"ws{serve.url.removeprefix('http')}/ws/d"))
        request, viewers, transports = client.connect().serialize(), list[_Viewer](), list[asyncio.Transport]()

        async def join() -> None:
            opened = asyncio.get_running_loop().create_connection(_Viewer, str(server.hostname), server.port or 0)
            transport, viewer = await opened
            transport.write(request)
            transports.append(transport)
            viewers.append(viewer)

        async def reached(captions: int) -> None:
            while any(len(viewer.arrivals) < captions for viewer in viewers):  # noqa: ASYNC110
                await asyncio.sleep(0.5)

        try:
            for at in range(0, count, _AT_ONCE):
                await asyncio.gather(*(join() for _ in range(min(_AT_ONCE, count - at))))
            sent, due = [], 0.0
            for number in range(seconds + 1):
                await asyncio.sleep(due - time.perf_counter())
                speakers, words = zip(*islice(spoken, WORDS_A_SECOND - 1), strict=True)
                text = f"{' '.join(words)} n{_FIRST_NUMBER + number}"
                sent.append(time.perf_counter())
                caption = {"speaker": speakers[0], "text": text, "rolling": False}
                (await serve.http.post("/ingest/d", json=caption)).raise_for_status()
                if not number:
                    await reached(1)
                due = (due or time.perf_counter()) + 1
            await reached(len(sent))
        finally:
            for transport in transports:
                transport.abort()
    waits = [at - began for viewer in viewers for at, began in zip(viewer.arrivals[1:], sent[1:], strict=True)]
    return Audience(count, len(waits), *percentiles(waits))
