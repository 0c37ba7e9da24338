"""What a busy linker costs the tagger: python tests/agents/measure_giving_way.py

Each scene runs with the linker frozen, and with it working through a backlog that outlasts the scene.
"""

import argparse
import asyncio
import time
from importlib.resources import files
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import connect

from hustings.cli.benchmarks.latency import _scene
from hustings.cli.service import add_service_options, service
from hustings.schemas.messages import Analysis
from hustings.schemas.speech import Speech
from hustings.stream.broker import topics
from hustings.stream.replay import replay, reserve

LINES = files("hustings.cli").joinpath("sample_debate.txt").read_text().split("\n\n")[1:]
TURNS = [Speech(speaker=line.partition(": ")[0], text=line.partition(": ")[2]) for line in LINES]
WORDS = [(turn.speaker, word) for turn in TURNS for word in turn.text.split()][:60]


async def backlog(store):
    await store.register("backlog", "producer")
    for number in range(400):
        texts = [f"Point {number}.{at} is that {TURNS[at].text[:100]}" for at in range(20)]
        claims = [
            {"start": at, "end": at + 1, "label": "claim", "text": it, "mentions": []} for at, it in enumerate(texts)
        ]
        record = Analysis(debate="backlog", turn=number, speaker="", claims=claims, premises=[], other_mentions=[])
        await store.publish(topics.ANALYSIS, record, f"backlog/{number}")


async def words_a_second(store, viewer, debate):
    turns = TURNS * 3
    await reserve(store, debate, turns)
    async with connect(f"{viewer.replace('http', 'ws')}/ws/{debate}", proxy=None) as socket:
        began = time.perf_counter()
        async for _ in replay(store, debate, turns, 0):
            pass
        while f'"{debate}/{len(turns) - 1}/analysis"' not in await socket.recv():
            pass
    return sum(len(turn.text.split()) for turn in turns) / (time.perf_counter() - began)


async def main(options):
    async with service(options) as (store, addresses):
        (linker,) = [child for child in psutil.Process().children() if "linker" in child.cmdline()]
        await backlog(store)
        await words_a_second(store, addresses.viewer, "warming")
        await asyncio.sleep(5)
        for number, state in enumerate(["frozen", "busy", "frozen", "busy"]):
            linker.suspend() if state == "frozen" else linker.resume()
            linker.cpu_percent()
            _, tags = await _scene(state, addresses.viewer, f"live-{number}", WORDS, 0)
            live = (
                f"provisional tags p50 {tags.p50_ms:.0f} ms, p95 {tags.p95_ms:.0f} ms (linker {linker.cpu_percent()}%)"
            )
            speed = await words_a_second(store, addresses.viewer, f"replay-{number}")
            print(f"{state}: {live}; replay {speed:.0f} words a second (linker {linker.cpu_percent()}%)", flush=True)
        print(f"The linker holds {linker.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    add_service_options(parser)
    with TemporaryDirectory() as data:
        asyncio.run(main(parser.parse_args(["--port=0", f"--data-dir={data}"])))
