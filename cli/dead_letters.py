"""`hustings dead-letters`."""

import argparse
import asyncio

from ..schemas.errors import InputError
from ..schemas.printing import json_line, printable
from ..stream.dead_letters import dead_letters, discard, send_again
from .broker import add_broker_options, open_store
from .terminal import put, say

_SHOWN_CHARACTERS = 200


def configure(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--resend", nargs="*", metavar="ID", help="send these again; with none, all")
    action.add_argument("--discard", nargs="+", metavar="ID", help="remove these from the list")
    parser.add_argument("--debate", metavar="ID", help="only this debate's")
    parser.add_argument("--format", choices=["text", "jsonl"], default="text", help="default: %(default)s")
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    asyncio.run(_run(options))


async def _run(options: argparse.Namespace) -> None:
    async with open_store(options) as store:
        deleted, every = (await store.index()).deleted, await dead_letters(store)
        letters = {
            at: it for at, it in every.items() if it.debate not in deleted and options.debate in (None, it.debate)
        }
        chosen = list(dict.fromkeys(options.resend or options.discard or letters))
        if unknown := [place for place in chosen if place not in letters]:
            raise InputError(f"there is no dead letter {unknown[0]}: `hustings dead-letters` lists their ids")
        for place, letter in ((place, letters[place]) for place in chosen):
            if options.resend is not None:
                await send_again(store, place, letter)
                put(printable(f"Sent again: {place}"))
            elif options.discard:
                await discard(store, place)
                put(printable(f"Discarded: {place}"))
            elif options.format == "jsonl":
                put(json_line({"id": place} | letter.model_dump(exclude={"version"})))
            else:
                put(printable(f"{place}  {letter.reason}"))
                put(printable(f"    {letter.excerpt[:_SHOWN_CHARACTERS]}"))
        if not chosen:
            say("There are no dead letters")
