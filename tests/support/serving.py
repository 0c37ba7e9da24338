"""A real `hustings serve` for tests."""

import json
import os
import socket
import subprocess

import httpx
import psutil
from websockets.sync.client import connect


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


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

    def metrics(self):
        lines = httpx.get(f"{self.url}/metrics", timeout=60).text.splitlines()
        return {
            line.rpartition(" ")[0]: float(line.rpartition(" ")[2]) for line in lines if line.startswith("hustings")
        }

    def settled(self):
        """Whether every worker has got through all its input."""
        lags = [lag for name, lag in self.metrics().items() if name.startswith("hustings_lag_messages")]
        return bool(lags) and not any(lags)
