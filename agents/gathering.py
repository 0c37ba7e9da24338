"""Takes results from a blocking iterator in small groups."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator


async def gathered[Result](results: Iterator[Result], count: int, patience: float) -> AsyncIterator[list[Result]]:
    """No result waits longer than `patience` seconds, and the last not at all. Those before a failure come first."""
    group: list[Result] = []
    due = 0.0
    for _ in range(count):
        coming = asyncio.ensure_future(asyncio.to_thread(next, results))  # on the loop, it would stop the heartbeats
        if group:
            await asyncio.wait([coming], timeout=max(due - time.monotonic(), 0))
            if not coming.done() or coming.exception() or time.monotonic() > due:
                yield group
                group = []
        result = await coming
        due = due if group else time.monotonic() + patience
        group.append(result)
    yield group
