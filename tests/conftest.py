import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import httpx
import psutil
import pytest
from hypothesis import settings
from websockets.sync.client import connect

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party test data, which a user's clone lacks."""
    folder = Path(os.environ.get("HUSTINGS_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        pytest.skip("no third-party test data: set HUSTINGS_TEST_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def executable():
    return str(Path(sys.executable).with_name("hustings"))


@pytest.fixture(scope="session")
def hustings(executable):
    """Runs the installed command to its end, as a user would."""

    def run(*arguments, **options):
        command = [executable, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=500, **options)

    return run


@pytest.fixture(scope="session")
def refusal(hustings):
    """Runs a command that must fail with one line and no traceback, and returns the line."""

    def run(*arguments, **options):
        result = hustings(*arguments, **options)
        assert result.returncode != 0, result.stdout
        (line,) = result.stderr.splitlines()
        return line

    return run


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """The folder of a base model of that family, with random weights."""
    pytest.importorskip("transformers")
    from tiny_models import saved

    return cache(lambda family: saved(family, tmp_path_factory.mktemp(family)))


class Serve:
    """A real `hustings serve`, with its own Kafka unless it is given one."""

    def __init__(self, executable, data, *arguments, env=None):
        self.data, self.log = data, data.with_name(f"{data.name}.log")
        self._command = [executable, "serve", "--port=0", f"--data-dir={data}", *map(str, arguments)]
        self._env = os.environ | (env or {})

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, stderr=log, text=True, env=self._env)
        line = self.process.stdout.readline()
        assert line.startswith("Viewer: "), self.log.read_text()
        self.url = line.split()[1].rstrip("/")
        self.ws = self.url.replace("http", "ws", 1)
        self.broker = httpx.get(f"{self.url}/health").json()["broker"]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def child(self, word):
        """The child process that has this word in its command."""
        (found,) = [child for child in psutil.Process(self.process.pid).children() if word in child.cmdline()]
        return found

    def watch(self, debate):
        return connect(f"{self.ws}/ws/{debate}", max_queue=None)

    @staticmethod
    def read(socket, turns, kind="analysis"):
        """Every event until that many turns have their final event of that kind, less the side stream's."""
        events = []
        while turns:
            event = json.loads(socket.recv(timeout=120))
            if event.get("kind", "mentions") == "mentions":
                events.append(event)
                turns -= event["type"] == kind and event["final"]
        return events

    def events(self, debate, turns):
        with self.watch(debate) as socket:
            return self.read(socket, turns)


@pytest.fixture(scope="session")
def new_serve(executable, tmp_path_factory):
    return lambda *arguments, **options: Serve(executable, tmp_path_factory.mktemp("data é"), *arguments, **options)


@pytest.fixture(scope="session")
def serve(new_serve):
    """One for all the tests that do it no harm. Each uses its own debate ids."""
    with new_serve() as running:
        yield running
