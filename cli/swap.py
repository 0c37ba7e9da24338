"""`hustings swap`: the official transcript, in place of a debate's captions."""

import argparse
import asyncio

from ..analysis.desk.desk import Desk
from ..schemas.errors import InputError
from ..schemas.printing import printable
from ..schemas.speech import Speech
from ..stream.desk.swapping import Swapped, swap_in
from .broker import add_broker_options, checked_debate, open_store
from .prepare import add_author_option, author_of
from .terminal import put
from .transcripts import add_input_options, read_transcripts


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("debate", metavar="DEBATE")
    add_input_options(parser)
    add_author_option(parser)
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    transcript, *others = read_transcripts(options)
    if others:
        raise InputError(f"an official transcript is one debate, and the input holds {1 + len(others)}")
    done = asyncio.run(_swap(options, checked_debate(options.debate), transcript.turns))
    put(f"{done.debate}: {done.turns} turns; {done.moved} actions moved, and {len(done.unplaced)} not placed")
    for line in done.unplaced:
        put(printable(f"Not placed: {line}"))


async def _swap(options: argparse.Namespace, debate: str, turns: list[Speech]) -> Swapped:
    async with open_store(options) as store:
        return await swap_in(store, Desk, debate, turns, author_of(options))
