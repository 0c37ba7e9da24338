"""Whether memory and start-up time grow with the archive."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...schemas.speech import Speech
from .serving import Served, served
from .turns import repeated


@dataclass(frozen=True)
class Size:
    debates: int
    serve_mb: float
    workers_mb: float
    broker_mb: float
    disk_mb: float


@dataclass(frozen=True)
class StartUp:
    debates: int
    seconds: float


async def measure_archive(
    turns: Sequence[Speech], replays: int, words: int, hardware: Sequence[str]
) -> tuple[list[Size], list[StartUp]]:
    """Each debate is replayed at once and watched. The sizes are taken at a tenth of them, and at each quarter."""
    stops, sizes = {max(replays * share // 20, 1) for share in (2, 5, 10, 15, 20)}, []
    with TemporaryDirectory() as folder:
        async with served(hardware, data := Path(folder)):
            pass  # the first start formats the broker's folder
        async with served(hardware, data) as serve:
            empty = StartUp(0, serve.start_up)
            for number in range(1, replays + 1):
                first = number % len(turns)
                await serve.watched_replay(f"d{number}", repeated([*turns[first:], *turns[:first]], words))
                if number in stops:
                    await serve.settled()
                    sizes.append(_size(number, serve, data))
        async with served(hardware, data) as serve:
            return sizes, [empty, StartUp(replays, serve.start_up)]


def _size(debates: int, serve: Served, data: Path) -> Size:
    children = [("agent" in child.cmdline(), child.memory_info().rss / 1e6) for child in serve.process.children()]
    workers, broker = (sum(size for agent, size in children if agent == wanted) for wanted in (True, False))
    disk = sum(file.stat().st_size for file in (data / "kafka").glob("hustings.*/*.log"))
    return Size(debates, serve.process.memory_info().rss / 1e6, workers, broker, disk / 1e6)
