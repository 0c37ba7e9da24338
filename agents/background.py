"""Runs the side stream's models on the processor time that nothing else wants."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..schemas.errors import HustingsError

_FIRST_RETRY = 2.0
_LAST_RETRY = 300.0
_NICEST = 19

log = logging.getLogger(__name__)


class Background[Models]:
    """One thread, which calls `load` when it first has work."""

    def __init__(self, load: Callable[[], Models], report: Callable[[str], None]) -> None:
        self._load, self._report = load, report
        self._thread = ThreadPoolExecutor(1, initializer=give_way)
        self._loading = asyncio.Lock()
        self._models: Models | None = None

    async def run[Result](self, work: Callable[[Models], Result]) -> Result:
        """Waits for as long as the models cannot be loaded, so its caller's input stays in Kafka, uncommitted."""
        async with self._loading:
            if self._models is None:
                self._models = await self._loaded()
        return await asyncio.wrap_future(self._thread.submit(work, self._models))

    async def _loaded(self) -> Models:
        wait = _FIRST_RETRY
        while True:
            try:
                models = await asyncio.wrap_future(self._thread.submit(self._load))
            except Exception as error:
                log.warning("Not loaded: %s", error, exc_info=not isinstance(error, HustingsError | OSError))
                if wait == _FIRST_RETRY:
                    self._report(f"Policy tags and links wait, and will be tried again; the rest goes on: {error}")
                await asyncio.sleep(wait)
                wait = min(2 * wait, _LAST_RETRY)
            else:
                if wait > _FIRST_RETRY:
                    self._report("Policy tags and links have resumed")
                return models


def give_way(niceness: int = _NICEST) -> None:
    """A lower priority for this thread, and for those that it starts. By default, the lowest."""
    with suppress(OSError):
        os.nice(niceness)
    if sys.platform == "linux":
        if niceness == _NICEST:
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        # Linux may share the processor equally between sessions, whatever their threads' priorities, and each worker
        # of `serve` is a session. One that was started from a shell must leave that shell's session as it is.
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(niceness))
