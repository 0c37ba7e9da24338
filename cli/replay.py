"""`hustings replay`."""

import argparse
import asyncio
import math
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from ..schemas.errors import InputError
from ..schemas.speech import Speech
from ..stream.attaching import attach, debated
from ..stream.replay import replay, reserve
from .broker import add_broker_options, checked_debate, open_store
from .prepare import add_author_option, author_of, load
from .transcripts import add_input_options, read_transcripts


def speed(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--debate", metavar="ID", help="default: from the file's name")
    parser.add_argument("--speed", type=speed, default=1.0, metavar="X", help="1 is as spoken (default); 0 is at once")
    parser.add_argument("--resolution", type=Path, metavar="FILE", help="link the speech to this resolution")
    parser.add_argument("--prepare", type=Path, metavar="FILE.toml", help="load this debate file first, as a rehearsal")
    add_author_option(parser)
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    debates = {transcript.debate: transcript.turns for transcript in read_transcripts(options)}
    if options.debate is not None:
        if len(debates) > 1:
            raise InputError(f"--debate names one debate, and the input holds {len(debates)}")
        debates = {checked_debate(options.debate): turns for turns in debates.values()}
    asyncio.run(_replay(options, debates))


async def _replay(options: argparse.Namespace, debates: dict[str, list[Speech]]) -> None:
    resolution = given = None
    if options.resolution or options.prepare:
        from .debate_file import read_debate_file, resolution_in

        resolution = options.resolution and resolution_in(options.resolution)
        given = options.prepare and read_debate_file(options.prepare)
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TextColumn("turns")
    async with open_store(options) as store:
        for debate, turns in debates.items():  # a used id is refused before anything is sent
            await reserve(store, debate, turns)
        if given:
            for debate in debates:
                await load(store, debate, given, author_of(options))
        if resolution:
            for debate in debates:
                attachment = await attach(store, debated(debate, resolution))
                print(f"{debate}: attached a resolution of {attachment.paragraphs} paragraphs", flush=True)
        for debate, turns in debates.items():
            with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
                task = progress.add_task(debate, total=len(turns))
                async for sent in replay(store, debate, turns, options.speed):
                    progress.update(task, completed=sent)
            print(f"{debate}: sent {len(turns)} turns", flush=True)
