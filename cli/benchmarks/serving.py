"""A real `serve` for a benchmark, in processes of its own, and a viewer's way into it."""

import asyncio
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
from websockets.asyncio.client import connect

from ...schemas.errors import ServerError
from ...schemas.speech import Speech
from ...stream.broker import topics
from ...stream.broker.store import Store
from ...stream.broker.store import connect as connect_store
from ...stream.data_folder import find_serve
from ...stream.processes import end_with_parent
from ...stream.replay import replay, reserve

PATIENCE = 900


@dataclass(frozen=True)
class Served:
    url: str
    store: Store
    http: httpx.AsyncClient
    process: psutil.Process
    start_up: float

    def socket(self, path: str) -> connect:
        """With no limit on its queue, events that are left unread do not hold up closing."""
        return connect(f"ws{self.url.removeprefix('http')}/{path}", proxy=None, max_queue=None, open_timeout=60)

    async def watched_replay(self, debate: str, turns: Sequence[Speech]) -> None:
        """Sends it at once, and returns when a viewer has its last turn."""
        async with self.socket(f"ws/{debate}") as viewer, asyncio.timeout(PATIENCE):
            await reserve(self.store, debate, turns)
            async for _ in replay(self.store, debate, turns, 0):
                pass
            while f'"id":"{debate}/{len(turns) - 1}"' not in await viewer.recv(decode=True):
                pass

    async def settled(self) -> None:
        """Returns once every worker has got through all its input."""
        async with asyncio.timeout(PATIENCE):
            while True:
                lags = re.findall(r"(?m)^hustings_lag_messages\S+ (\S+)", (await self.http.get("/metrics")).text)
                if [float(lag) for lag in lags] == [0] * len(topics.READ_BY):
                    return
                await asyncio.sleep(0.5)


@asynccontextmanager
async def served(hardware: Sequence[str], data: Path | None = None) -> AsyncIterator[Served]:
    # The user's tokens are not needed on loopback, and their webhook must not get a benchmark's flags.
    own = ("HUSTINGS_TOKEN", "HUSTINGS_READ_TOKEN", "HUSTINGS_WEBHOOK")
    env = {name: value for name, value in os.environ.items() if name not in own}
    with ExitStack() as stack:
        data, began = data or Path(stack.enter_context(TemporaryDirectory())), time.perf_counter()
        command = [sys.executable, "-P", "-m", "hustings", "serve", "--port=0", f"--data-dir={data}", *hardware]
        process = await asyncio.create_subprocess_exec(
            *command, stdout=asyncio.subprocess.PIPE, env=env, preexec_fn=end_with_parent
        )
        try:
            if not (process.stdout and await process.stdout.readline()):
                raise ServerError("the benchmark's serve did not start")
            start_up, addresses = time.perf_counter() - began, find_serve(data)
            http = httpx.AsyncClient(base_url=addresses.viewer, trust_env=False, timeout=60)
            async with http, connect_store(addresses.broker) as store:
                yield Served(addresses.viewer, store, http, psutil.Process(process.pid), start_up)
        except TimeoutError:
            raise ServerError("the benchmark's serve did not deliver all that it was sent") from None
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()
