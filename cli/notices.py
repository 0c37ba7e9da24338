"""What a worker has to tell the user of `serve`. All else that it prints stays in its log."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path

from .terminal import say

_MARK = "notice: "
_INTERVAL = 0.5


@cache
def notify(line: str) -> None:
    """Each line once, however often the work is tried again."""
    say(_MARK + line)


@asynccontextmanager
async def relayed(log: Path) -> AsyncIterator[None]:
    """Says each notice that is added to the log from now on."""
    task = asyncio.create_task(_relay(log, _size(log)))
    try:
        yield
    finally:
        task.cancel()


def _size(log: Path) -> int:
    with suppress(OSError):
        return log.stat().st_size
    return 0


async def _relay(log: Path, offset: int) -> None:
    while True:
        await asyncio.sleep(_INTERVAL)
        if (size := _size(log)) != offset:
            with suppress(OSError), log.open("rb") as file:
                file.seek(offset if size > offset else 0)  # a full log is begun again
                lines, offset = file.read().decode(errors="replace").splitlines(), file.tell()
                for line in lines:
                    if line.startswith(_MARK):
                        say(line.removeprefix(_MARK))
