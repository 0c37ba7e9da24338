"""`hustings export`: a debate from Kafka, as a file."""

import argparse
import asyncio

from ..analysis.desk.desk import Desk
from ..schemas.side_stream import Noted
from ..stream.exports.stored import stored
from .broker import add_broker_options, checked_debate, open_store
from .exporting import add_output_options, check_output, write


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("debate", metavar="DEBATE")
    add_output_options(parser, worked=True)
    parser.add_argument("--original", action="store_true", help="the model's result, without a desk's work")
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    check_output(options, [checked_debate(options.debate)])
    turns = asyncio.run(_read(options))
    check_output(options, [turns[0].turn.debate])  # an official transcript has an id of its own
    write(options, turns)


async def _read(options: argparse.Namespace) -> list[Noted]:
    async with open_store(options) as store:
        return await stored(store, options.debate, Desk, options.original)
