"""`hustings bench`."""

import argparse
import asyncio
import json
from dataclasses import asdict
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from ..gguf.llama import default_threads, device
from ..schemas.speech import Speech
from ..stream.readers.decoding import decode
from ..stream.readers.transcript import read
from .benchmarks.latency import measure_latency
from .benchmarks.speed import measure_speed
from .engine import positive
from .terminal import say

_HEADINGS = {
    "speed": ["tagger", "model", "words a second", "times stock"],
    "live": ["live captions", "until the viewer has", "captions", "p50 ms", "p95 ms"],
}


def configure(parser: argparse.ArgumentParser) -> None:
    sample = Path(__file__).with_name("sample_debate.txt")
    parser.add_argument("file", nargs="?", type=Path, default=sample, help="a transcript (default: the sample debate)")
    parser.add_argument("--only", choices=_HEADINGS, help="default: both")
    parser.add_argument("--words", type=positive, default=3000, metavar="N", help="speed: about how many to tag (3000)")
    parser.add_argument("--seconds", type=positive, default=30, metavar="N", help="live: how long to time a scene (30)")
    parser.add_argument("--threads", type=positive, default=default_threads(), metavar="N", help="default: %(default)s")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")


def run(options: argparse.Namespace) -> None:
    (transcript,) = read([decode(str(options.file), options.file.read_bytes())])
    turns = _spread(transcript.turns, options.words)
    words = sum(len(turn.text.split()) for turn in turns)
    results = {}
    if options.only != "live":
        say(f"Tagging {words:,} words with each engine")
        results["speed"] = [asdict(row) for row in measure_speed(turns, options.threads)]
    if options.only != "speed":
        say(f"Sending live captions at speaking pace, for {options.seconds} s a scene")
        results["live"] = [asdict(row) for row in asyncio.run(measure_latency(turns, options.seconds, options.threads))]
    setting = {"device": device(), "threads": options.threads, "turns": len(turns), "words": words}
    if options.format == "json":
        print(json.dumps(setting | results, indent=2))
        return
    console = Console(markup=False, highlight=False)
    console.print(", ".join(f"{name}: {value}" for name, value in setting.items()))
    for name, rows in results.items():
        table = Table(*_HEADINGS[name], box=box.SIMPLE_HEAD)
        for row in rows:
            table.add_row(*(_cell(value) for value in row.values()))
        console.print(table)


def _spread(turns: list[Speech], words: int) -> list[Speech]:
    """Turns from all through the transcript, with about that many words."""
    total = sum(len(turn.text.split()) for turn in turns)
    return turns[:: max(round(total / words), 1)]


def _cell(value: object) -> str:
    return f"{value:,.{2 if value < 10 else 0}f}" if isinstance(value, float) else str(value)
