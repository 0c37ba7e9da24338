"""Sends a debate through real processes while faults strike, and compares a viewer's events with a calm run's.

    python tests/support/faults.py FIRST_SEED RUNS

A seed gives the faults, their moments, and whether the debate comes as turns or as captions.
"""

import asyncio
import json
import logging
import random
import resource
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError
from serving import Serve, free_port
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from hustings.cli.benchmarks.turns import plain_words, read_turns

EXECUTABLE = str(Path(sys.executable).with_name("hustings"))
# A minute's wait is left to every tenth seed.
FAULTS = ("tagger", "analysis", "notes", "assembler", "broadcaster", "broker", "serve", "worker", "crash", "disk")
TURNS = read_turns(None)[:20]
BETWEEN_TURNS, PATIENCE = 0.15, 240


class Viewer(threading.Thread):
    """It resumes as the docs say, and never skips an event itself, so one that came twice would show."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.url, self.events, self.turn_times, self.over = url, defaultdict(list), [], False

    def run(self):
        while not self.over:
            have = ",".join(f"{kind}:{len(events)}" for kind, events in self.events.items())
            with suppress(OSError, WebSocketException), connect(f"{self.url}?have={have}") as socket:
                while not self.over:
                    with suppress(TimeoutError):
                        self._take(json.loads(socket.recv(timeout=0.2)))
            time.sleep(0.1)

    def _take(self, event):
        if event["final"]:
            self.events[event.get("kind", event["type"])].append(event)
        if event["final"] and event["type"] == "turn":
            self.turn_times.append(time.monotonic())


class Cluster:
    """A serve with its own Kafka, a broadcaster for the viewer, and at times a second worker."""

    def __init__(self, folder):
        self.folder, self.port, self.worker, self.resumed = folder, free_port(), None, []
        (data := folder / "data").mkdir()
        # Only root may make a small disk. Otherwise the broker's writes are made to fail.
        mount = ["mount", "-t", "tmpfs", "-o", "size=300m,mode=700", "tmpfs", data]
        self.mounted = subprocess.run(mount, capture_output=True).returncode == 0
        self.serve = Serve(EXECUTABLE, data)

    def __enter__(self):
        with ExitStack() as stack:
            if self.mounted:
                stack.callback(subprocess.run, ["umount", "--lazy", self.serve.data])
            stack.enter_context(self.serve)
            self.broadcaster = self._start("broadcast", f"--port={self.port}")
            stack.callback(lambda: [it.terminate() or it.communicate() for it in (self.broadcaster, self.worker) if it])
            self.calm = {topic: self._play(f"calm-{topic}", topic, {}) for topic in ("turns", "captions")}
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, *arguments):
        command = [EXECUTABLE, *arguments, f"--broker={self.serve.broker}"]
        for _ in range(30):  # the broker may be starting
            process = subprocess.Popen(command, stdout=subprocess.PIPE)
            if process.stdout.readline():
                return process
            process.communicate()
        raise AssertionError(f"{arguments[0]} did not start")

    def _child(self, word):
        """Waits for one that is being started again."""
        while True:
            with suppress(ValueError, psutil.Error):
                return self.serve.child(word)
            time.sleep(0.1)

    def strike(self, fault, chance):
        if fault == "broadcaster":
            self.broadcaster.kill()
            self.broadcaster.communicate()
            self.broadcaster = self._start("broadcast", f"--port={self.port}")
        elif fault == "serve":
            parent = psutil.Process(self.serve.process.pid)
            for process in (parent, *parent.children()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.serve.process.communicate()
            self.serve.start()
        elif fault == "worker" and self.worker is None:
            self.worker = self._start(
                "worker", "tagger", "analysis", "assembler", f"--data-dir={self.folder / 'other'}"
            )
        elif fault == "worker":
            self.worker.send_signal(chance.choice([signal.SIGINT, signal.SIGKILL]))
            self.worker.communicate()
            self.worker = None
        elif fault == "crash":
            self._crash()
        elif fault == "away":
            (broker := self._child("kafka.Kafka")).suspend()
            time.sleep(60)
            chance.choice([broker.resume, broker.kill])()
        elif fault == "disk":
            with self._full_disk():
                time.sleep(6)
        else:
            self._child("kafka.Kafka" if fault == "broker" else fault).kill()

    def _crash(self):
        """The signal of a bad pointer, once the model's threads are at work, if that is soon."""
        tagger = self._child("tagger")
        for _ in range(100):
            if tagger.cpu_percent(0.03) > 60:
                break
        tagger.send_signal(signal.SIGSEGV)

    @contextmanager
    def _full_disk(self):
        if not self.mounted:
            self._child("kafka.Kafka").rlimit(resource.RLIMIT_FSIZE, (0, 0))
            yield
            self._child("kafka.Kafka").kill()
            return
        with (filler := self.serve.data / "filler").open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(2**20))
        yield
        filler.unlink()

    async def _send(self, debate, topic, faults, chance):
        """Only a message that Kafka has not acknowledged is sent again."""
        servers, striking, struck = self.serve.broker.removeprefix("kafka://"), [], []
        lock = asyncio.Lock()

        async def strike(fault):
            async with lock:
                struck.append((fault, time.monotonic()))
                await asyncio.to_thread(self.strike, fault, chance)

        async with AIOKafkaProducer(bootstrap_servers=servers, acks="all", request_timeout_ms=5000) as producer:
            for number, turn in enumerate(TURNS):
                fields = {"speaker": turn.speaker, "text": " ".join(plain_words(turn)), "start": 60 * number}
                fields |= (
                    {"turn": number} if topic == "turns" else {"id": number, "close": True, "end": 60 * number + 50}
                )
                value = json.dumps({"debate": debate} | fields).encode()
                while True:
                    with suppress(KafkaError):
                        await producer.send_and_wait(f"hustings.{topic}", value, debate.encode())
                        break
                    await asyncio.sleep(0.2)
                if number in faults:
                    striking.append(asyncio.create_task(strike(faults[number])))
                    # So that speech is still coming when a slow fault, such as a worker's joining, takes effect.
                    await asyncio.wait(striking, timeout=BETWEEN_TURNS if faults[number] != "worker" else 60)
                await asyncio.sleep(BETWEEN_TURNS)
        await asyncio.gather(*striking)
        return struck

    def _play(self, debate, topic, faults, chance=None):
        """The viewer's final events by kind. What a repeat points to depends on the archive, so those are left out."""
        (viewer := Viewer(f"ws://127.0.0.1:{self.port}/ws/{debate}")).start()
        struck = asyncio.run(asyncio.wait_for(self._send(debate, topic, faults, chance), PATIENCE))
        deadline = time.monotonic() + PATIENCE
        while not (self.serve.settled() and len(viewer.turn_times) >= len(TURNS)) and time.monotonic() < deadline:
            time.sleep(0.5)
        if faults:
            wanted = sum(map(len, self.calm[topic].values()))
            while sum(len(it) for kind, it in list(viewer.events.items()) if kind != "repeat") < wanted:
                if time.monotonic() > deadline:
                    break
                time.sleep(0.2)
        time.sleep(1)
        viewer.over = True
        viewer.join()
        if len(struck) == 1 and struck[0][0] in ("tagger", "crash"):
            self.resumed += [at - struck[0][1] for at in viewer.turn_times if at > struck[0][1] + 0.5][:1]
        repeats = [event["id"] for event in viewer.events.pop("repeat", [])]
        assert len(set(repeats)) == len(repeats)
        return json.loads(json.dumps(viewer.events).replace(debate, "DEBATE"))

    def run(self, seed, names=None):
        """Returns the faults by turn. Raises AssertionError if any event was lost, changed, repeated or moved."""
        chance = random.Random(seed)
        names = names or [FAULTS[seed % len(FAULTS)], *chance.sample(FAULTS, chance.randrange(3))]
        names = [*names, "away"] if seed % 10 == 9 else names
        faults = dict(zip(sorted(chance.sample(range(1, len(TURNS) - 3), len(names))), names, strict=True))
        topic = "captions" if "assembler" in names or chance.random() < 0.3 else "turns"
        events, calm = self._play(f"seed-{seed}", topic, faults, chance), self.calm[topic]
        assert len(calm["turn"]) == len(calm["mentions"]) == len(TURNS) and calm["sentence"] and calm["policy"]
        for kind in calm.keys() | events.keys():
            assert events.get(kind) == calm.get(kind), f"seed {seed}, {topic}, {faults}: the {kind} events differ"
        return faults


if __name__ == "__main__":
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    first, runs = map(int, sys.argv[1:])
    with TemporaryDirectory() as scratch, Cluster(Path(scratch)) as cluster:
        for seed in range(first, first + runs):
            began = time.monotonic()
            print(seed, cluster.run(seed), f"same events, {time.monotonic() - began:.0f} s", flush=True)
        print("Seconds from a tagger's death to the next turn:", *(f"{each:.1f}" for each in cluster.resumed))
