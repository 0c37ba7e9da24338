"""`hustings delete`."""

import argparse
import asyncio

from ..stream.deleting import delete, family_of
from ..stream.erasing import erase
from .broker import add_broker_options, checked_debate, open_store
from .terminal import put


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("debate", metavar="DEBATE")
    parser.add_argument(
        "--erase",
        action="store_true",
        help="also take its bytes off the disk now; this drops the raw input, but no result, of some other debates",
    )
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    asyncio.run(_delete(options, checked_debate(options.debate)))


async def _delete(options: argparse.Namespace, debate: str) -> None:
    async with open_store(options) as store:
        await delete(store, debates := await family_of(store, debate))
        put(f"Deleted {', '.join(debates)} from every view and export")
        if options.erase:
            await erase(store, debates)
        put(
            "Kafka is erasing its bytes"
            if options.erase
            else "Its raw input stays on the disk: --erase removes that too"
        )
