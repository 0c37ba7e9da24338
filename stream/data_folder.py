"""The data folder: one `serve` holds it at a time, and leaves its addresses there for the other commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..schemas.errors import ServerError
from ..schemas.spans import Frozen


class Addresses(Frozen):
    pid: int
    broker: str
    viewer: str


def _lock(data: Path) -> FileLock:
    """The system releases it when its holder dies, so it is never stale."""
    return FileLock(data / "serve.lock")


@contextmanager
def held(data: Path) -> Iterator[None]:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = _lock(data).acquire(timeout=0.5)  # `find_serve` takes it for a moment
    except Timeout:
        raise ServerError(f"another serve is using {data}: stop it, or choose another --data-dir") from None
    with lock:
        (data / "serve.json").unlink(missing_ok=True)
        try:
            yield
        finally:
            (data / "serve.json").unlink(missing_ok=True)


@contextmanager
def worker_folder(data: Path) -> Iterator[Path]:
    """The first that no other `hustings worker` holds, so that a restarted one is the same member of its groups."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in count():
        try:
            lock = _lock(folder := data / "workers" / str(number)).acquire(timeout=0)
        except Timeout:
            continue
        with lock:
            yield folder
        return


def announce(data: Path, addresses: Addresses) -> None:
    draft = data / "serve.json.new"
    draft.write_text(addresses.model_dump_json())
    draft.replace(data / "serve.json")


def find_serve(data: Path) -> Addresses:
    """Waits for a `serve` that is still starting."""
    while data.is_dir():
        announced = (data / "serve.json").exists()
        try:
            with _lock(data).acquire(timeout=0 if announced else 0.2):
                break
        except Timeout:
            if announced:
                return Addresses.model_validate_json((data / "serve.json").read_bytes())
    raise ServerError(f"no serve is using {data}: start `hustings serve`, or give the --data-dir that it uses")
