"""Child processes that are restarted when they die, and do not outlive their parent."""

import asyncio
import ctypes
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from ..schemas.errors import ServerError

# Marks each child with its data folder, so that the next `serve` there can find any that were orphaned.
_OWNER = "HUSTINGS_CHILD_OF"
_PR_SET_PDEATHSIG = 1
_LONGEST_LOG = 10 * 2**20


def stop_orphans(data: Path) -> None:
    """Call this only while holding the data folder's lock."""
    processes = psutil.process_iter(["environ"])
    orphans = [process for process in processes if (process.info["environ"] or {}).get(_OWNER) == str(data.resolve())]
    for orphan in orphans:
        with suppress(psutil.NoSuchProcess):
            orphan.kill()
    psutil.wait_procs(orphans, timeout=3)


def end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


class Child:
    """A command that logs to the data folder. It is ready once it has written a line that holds `ready_line`.

    `heard` is given each line that it writes.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        data: Path,
        ready_line: str,
        heard: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.name, self.log = name, data / "logs" / f"{name}.log"
        self.ready = asyncio.Event()
        self._command, self._data, self._ready_line = command, data, ready_line.encode()
        self._heard, self._last_line = heard, ""

    async def run(self) -> int:
        """Runs it once, to its end. Cancelling stops it."""
        self.log.parent.mkdir(exist_ok=True)
        process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={**os.environ, _OWNER: str(self._data.resolve())},
            start_new_session=True,  # Ctrl-C reaches only the parent, which stops the agents before the broker
            preexec_fn=end_with_parent,
            limit=_LONGEST_LOG,
        )
        assert process.stdout
        logging = asyncio.create_task(self._keep_log(process.stdout))
        try:
            return await process.wait()
        finally:
            self.ready.clear()
            with suppress(ProcessLookupError):
                process.terminate()
                try:
                    await asyncio.wait_for(process.wait(), 15)
                except TimeoutError:
                    process.kill()
            await logging

    async def _keep_log(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            if self._ready_line in line:
                self.ready.set()
            text = line.decode(errors="replace").strip()
            self._last_line = text or self._last_line
            with suppress(OSError):  # a closed terminal must not stop the log
                self._heard(text)
            with suppress(OSError), self.log.open("ab") as log:  # a full disk must not block the child's output
                log.write(line)
                if log.tell() > _LONGEST_LOG:
                    self.log.replace(self.log.with_suffix(".old.log"))

    async def keep_running(self, started: asyncio.Event, report: Callable[[str], None]) -> None:
        """One that ends before `started` is set has failed to start, and is not tried again."""
        while True:
            status = await self.run()
            if not started.is_set():
                raise ServerError(f"the {self.name} did not start (see {self.log}): {self._last_line[:300]}")
            report(f"The {self.name} stopped with status {status}; starting it again (see {self.log})")
            await asyncio.sleep(0.5)


@asynccontextmanager
async def kept_running(children: Sequence[Child], report: Callable[[str], None]) -> AsyncIterator[None]:
    """Starts them together, and enters once all are ready."""
    started = asyncio.Event()

    async def all_ready() -> None:
        for child in children:
            await child.ready.wait()
        started.set()

    tasks = [asyncio.create_task(child.keep_running(started, report)) for child in children]
    tasks.append(asyncio.create_task(all_ready()))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
