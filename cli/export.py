"""`hustings export`: a debate from Kafka, as a file."""

import argparse
import asyncio

from ..analysis.notes.taker import with_notes
from ..schemas.side_stream import Noted
from ..stream.exports.stored import stored
from .broker import add_broker_options, checked_debate, open_store
from .exporting import add_output_options, check_output, write


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("debate", metavar="DEBATE")
    add_output_options(parser)
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    check_output(options, [checked_debate(options.debate)])
    write(options, with_notes(asyncio.run(_read(options))))


async def _read(options: argparse.Namespace) -> list[Noted]:
    async with open_store(options) as store:
        return await stored(store, options.debate)
