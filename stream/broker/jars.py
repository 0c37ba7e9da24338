"""Fetches Apache Kafka's jars by their Maven coordinates, and checks each against its pinned sum."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from ...schemas.errors import BrokerError

# A line a jar, `SHA-256  group:artifact:version`: the run-time dependencies of kafka_2.13, and slf4j-simple.
_PINNED = Path(__file__).with_name("jars.sha256")


def kafka_jars(cache: Path, report: Callable[[str], None] = lambda _: None, pinned: Path = _PINNED) -> Path:
    """The folder of jars. It gets its name only once all are there and checked."""
    listing = pinned.read_text()
    folder = _folder(cache, listing)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            report("First use of the embedded broker: fetching Apache Kafka from Maven Central")
            with TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(4) as pool:
                checked = Path(scratch, "checked")
                checked.mkdir()
                for jar in pool.map(lambda line: _fetch(line, Path(scratch, "maven")), listing.splitlines()):
                    jar.rename(checked / jar.name)
                checked.rename(folder)
    return folder


def checked_jars(cache: Path) -> int:
    """How many have been fetched. Raises BrokerError if any has changed since."""
    if not (folder := _folder(cache, listing := _PINNED.read_text())).exists():
        return 0
    sums = {hashlib.sha256(jar.read_bytes()).hexdigest() for jar in folder.iterdir()}
    if sums != {line.split()[0] for line in listing.splitlines()}:
        raise BrokerError(f"the jars in {folder} are not the pinned ones: delete that folder to fetch them again")
    return len(sums)


def _folder(cache: Path, listing: str) -> Path:
    return cache / "kafka" / hashlib.sha256(listing.encode()).hexdigest()[:12]


def _fetch(line: str, repository: Path) -> Path:
    from jgo.maven import MavenContext  # needed only this once

    digest, coordinates = line.split()
    group, artifact, version = coordinates.split(":")
    try:
        project = MavenContext(repo_cache=repository, timeout=60).project(group, artifact)
        jar: Path = project.at_version(version).artifact().resolve()
    except (OSError, RuntimeError) as error:
        raise BrokerError(f"could not fetch {coordinates}; the first use needs Maven Central: {error}") from error
    if hashlib.sha256(jar.read_bytes()).hexdigest() != digest:
        raise BrokerError(f"{coordinates} does not match its pinned SHA-256 sum, so it is not run")
    return jar
