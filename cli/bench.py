"""`hustings bench`."""

import argparse
import asyncio
import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.console import Console

from ..gguf.hardware import default_threads
from ..gguf.shipped import SHIPPED
from ..peers import Setting
from ..schemas.errors import InputError
from ..schemas.speech import Speech
from .figures import new_table
from .folders import cache_folder
from .hardware import add_hardware_options, chosen_hardware, hardware_arguments, positive
from .terminal import say

# Each table's title, and a heading for each field of its rows but `engine`.
_TABLES = {
    "speed": (
        "Words a second in bulk and a turn at a time; latency a turn; typed F1",
        *("", "bulk", "single", "p50 ms", "p95 ms", "MB", "arg F1", "ent F1"),
    ),
    "ratios": ("How many times faster", "ours", "against", "which is", "mode", "times"),
    "commands": ("Commands, start-up included", "", "input", "seconds", "MB"),
    "kafka": (
        "A replay through Kafka to a viewer, in words a second",
        *("words", "annotate", "replay", "share", "late viewer ms", "next ms", "tagger MB", "all MB"),
    ),
    "live": ("Live captions", "", "until the viewer has", "captions", "p50 ms", "p95 ms"),
    "desk": ("An action, until another viewer has it", "", "actions", "p50 ms", "p95 ms"),
    "debates": ("Live debates: the end of a turn, until its final tags", "debates", "turns", "p50 ms", "p95 ms"),
    "viewers": ("One debate: a caption, until each viewer has it", "viewers", "deliveries", "p50 ms", "p95 ms"),
    "archive": ("Memory as debates are replayed", "debates", "serve MB", "workers MB", "broker MB", "disk MB"),
    "start_up": ("Starting serve", "debates", "seconds"),
}
_DEBATE_WORDS = 16_200  # 90 minutes, at three a second

Tables = dict[str, Sequence[Any]]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file", nargs="?", type=Path, help="a labelled corpus, or a transcript, which gives no F1 (default: the sample)"
    )
    add("--only", choices=_PARTS, action="append", help="may be repeated (default: all)")
    add("--words", type=positive, default=3000, metavar="N", help="speed: about how many to tag, at most (3000)")
    add("--engine", choices=list(SHIPPED), help="speed: only this engine and its peers")
    add("--llama-server", default="llama-server", metavar="FILE", help="speed: the program, if it is not on the path")
    add("--debate-words", type=positive, default=_DEBATE_WORDS, metavar="N", help="a long debate's (%(default)s)")
    add("--seconds", type=positive, default=30, metavar="N", help="how long to time a live scene (30)")
    add("--debates", type=positive, action="append", metavar="N", help="debates: how many at once (20, and 100)")
    add("--viewers", type=positive, action="append", metavar="N", help="viewers: how many (1000, and 5000)")
    add("--replays", type=positive, default=200, metavar="N", help="archive: how many debates (200)")
    add("--format", choices=["table", "json"], default="table", help="default: table")
    add_hardware_options(parser)


def run(options: argparse.Namespace) -> None:
    from ..gguf.engines import open_engine
    from .benchmarks.turns import count_words, read_turns, spread
    from .engine import shipped_file

    if options.llama_server != "llama-server" and not shutil.which(options.llama_server):
        raise InputError(f"--llama-server: {options.llama_server} is not a program")
    turns = spread(read_turns(options.file), options.words)
    if not count_words(turns):
        raise InputError(f"{options.file}: there is no speech in it")
    with open_engine(shipped_file(options.engine or "one-pass"), hardware=chosen_hardware(options)) as tagger:
        device = tagger.device
    options.threads = options.threads or default_threads()
    options.gpu_layers = 0 if device == "CPU" else options.gpu_layers
    setting = {"device": device, "threads": options.threads, "turns": len(turns), "words": count_words(turns)}
    console, report = Console(markup=False, highlight=False), dict[str, object](setting)
    if options.format == "table":
        console.print(", ".join(f"{name}: {value}" for name, value in setting.items()))
    for part in dict.fromkeys(options.only or _PARTS):
        for name, rows in _PARTS[part](options, turns).items():
            report[name] = records = [asdict(row) for row in rows]
            if options.format == "table" and records:
                table = new_table(*_TABLES[name])
                table.collapse_padding = True  # to fit 80 columns
                for record in records:
                    table.add_row(*(_cell(value) for field, value in record.items() if field != "engine"))
                console.print(table)
    if options.format == "json":
        print(json.dumps(report, indent=2))


def _speed(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.contenders import CONTENDERS
    from .benchmarks.speed import measure_speed, ratios
    from .engine import shipped_file

    layers = 999 if options.gpu_layers is None else options.gpu_layers  # to every peer, more than there are is all
    shared = options.threads, layers, cache_folder(), shutil.which(options.llama_server)
    settings = {name: Setting(shipped_file(name), *shared) for name in SHIPPED if options.engine in (None, name)}
    present = []
    for contender in (each for each in CONTENDERS if each.engine in settings):
        if lack := contender.lacks(settings[contender.engine]):
            say(f"Not measured: {contender.name}. To add it, {lack}")
        else:
            present.append(contender)
    say(f"Tagging with {len(present)} contenders in turn")
    speeds = measure_speed(present, settings, turns)
    return {"speed": speeds, "ratios": ratios(speeds)}


def _commands(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from ..gguf.files import model_file
    from ..gguf.shipped import EMBEDDER
    from .benchmarks.commands import measure_commands

    for model in (SHIPPED["one-pass"], EMBEDDER):
        model_file(model, cache_folder(), say)
    say("Timing each command on a small input and on a large one")
    return {"commands": list(measure_commands(turns, options.debate_words, hardware_arguments(options)))}


def _kafka(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.throughput import measure_throughput

    say("Replaying a debate through Kafka, and through annotate")
    return {"kafka": asyncio.run(measure_throughput(turns, options.debate_words, hardware_arguments(options)))}


def _live(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.latency import measure_latency

    say(f"Sending live captions at speaking pace, for {options.seconds} s a scene")
    return {"live": asyncio.run(measure_latency(turns, options.seconds, hardware_arguments(options)))}


def _desk(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.desk import measure_desk

    say("Correcting and flagging a long debate, while its captions go on")
    measuring = measure_desk(turns, options.debate_words, options.seconds, hardware_arguments(options))
    return {"desk": asyncio.run(measuring)}


def _debates(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.debates import measure_debates

    say("Captioning many debates at once")
    counts, hardware = options.debates or [20, 100], hardware_arguments(options)
    return {"debates": [asyncio.run(measure_debates(turns, count, options.seconds, hardware)) for count in counts]}


def _viewers(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.viewers import measure_viewers

    say("Sending one debate to many viewers")
    counts, hardware = options.viewers or [1000, 5000], hardware_arguments(options)
    return {"viewers": [asyncio.run(measure_viewers(turns, count, options.seconds, hardware)) for count in counts]}


def _archive(options: argparse.Namespace, turns: Sequence[Speech]) -> Tables:
    from .benchmarks.archive import measure_archive

    say(f"Replaying {options.replays} debates")
    measuring = measure_archive(turns, options.replays, options.debate_words // 10, hardware_arguments(options))
    return dict(zip(("archive", "start_up"), asyncio.run(measuring), strict=True))


_PARTS: dict[str, Callable[[argparse.Namespace, Sequence[Speech]], Tables]] = {
    "speed": _speed,
    "commands": _commands,
    "kafka": _kafka,
    "live": _live,
    "desk": _desk,
    "debates": _debates,
    "viewers": _viewers,
    "archive": _archive,
}


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{3 if value < 1 else 2 if value < 10 else 1 if value < 100 else 0}f}"
    return "-" if value is None else str(value)
