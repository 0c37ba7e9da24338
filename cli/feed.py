"""`hustings feed`."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import BinaryIO

from ..schemas.captions import Caption
from ..schemas.errors import InputError
from ..stream.broker.store import Store
from ..stream.live import following, poller, topic
from ..stream.live.lines import Lines
from .broker import add_broker_options, checked_debate, open_store
from .hardware import amount
from .terminal import complain, say


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", metavar="FILE", help="a file to follow as it grows; default: standard input")
    source.add_argument("--streamtext", metavar="EVENT", help="poll this StreamText event")
    parser.add_argument("--debate", metavar="ID", required=True)
    parser.add_argument("--once", action="store_true", help="stop at the end of FILE")
    parser.add_argument("--streamtext-url", metavar="URL", default=poller.ADDRESS, help="default: %(default)s")
    parser.add_argument("--interval", type=amount, default=0.5, metavar="S", help="between polls; default: 0.5")
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    debate = checked_debate(options.debate)
    if options.streamtext is not None:
        asyncio.run(_poll(options, debate))
    elif options.file in (None, "-"):
        asyncio.run(_read(options, debate, sys.stdin.buffer, None))
    else:
        with Path(options.file).open("rb") as source:
            asyncio.run(_read(options, debate, source, Path(options.file)))


async def _read(options: argparse.Namespace, debate: str, source: BinaryIO, path: Path | None) -> None:
    name = str(path or "standard input")
    async with open_store(options) as store:
        lines = Lines(debate, name, await topic.positions(store, await topic.reserve(store, debate)))
        if path and following.is_file(source) and not options.once:
            say(f"{debate}: following {name}; Ctrl-C stops")
            while True:
                await _pump(store, lines, following.until_replaced(path))
                await _send(store, lines.end(may_grow=False))
                # The new file may begin with the old one's lines.
                lines = Lines(debate, name, lines.positions)
        sent = await _pump(store, lines, following.until_end(source))
        sent += await _send(store, lines.end(may_grow=following.is_file(source)))
        if not sent and not lines.skipped:
            raise InputError(f"{name}: there are no captions in it")
        await topic.publish(store, [Caption(debate=debate, close=True)])
    skipped = f", and skipped {lines.skipped} lines that it already has" if lines.skipped else ""
    print(f"{debate}: sent {sent} captions{skipped}")


async def _pump(store: Store, lines: Lines, chunks: AsyncIterator[bytes]) -> int:
    return sum([await _send(store, lines.add(chunk)) async for chunk in chunks])


async def _send(store: Store, results: Iterable[Caption | InputError]) -> int:
    captions = []
    for result in results:
        if isinstance(result, InputError):
            complain(result)
        else:
            captions.append(result)
    await topic.publish(store, captions)
    return len(captions)


async def _poll(options: argparse.Namespace, debate: str) -> None:
    event, url = options.streamtext, poller.page_url(options.streamtext_url)
    if not 0 < len(event) <= 100:
        raise InputError("--streamtext takes an event's name, of 1 to 100 characters")
    async with open_store(options) as store:
        last = await topic.last_caption(store, await topic.reserve(store, debate), poller.feed_name(event), "position")
        position = int(last.position) if last and last.position and last.position.isdecimal() else 0
        say(f"{debate}: polling StreamText event {event} from position {position}; Ctrl-C stops")
        trouble = None
        async for result in poller.poll(debate, event, url, position, options.interval):
            if not isinstance(result, InputError):
                await topic.publish(store, result)
                if trouble:
                    say(f"{debate}: StreamText answers again")
            elif str(result) != trouble:
                complain(InputError(f"{result}; trying again"))
            trouble = str(result) if isinstance(result, InputError) else None
