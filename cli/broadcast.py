"""`hustings broadcast`: the web server alone, for a Kafka that other processes share."""

import argparse
import asyncio

from ..stream.broker.store import connect
from ..stream.web.server import address, bind
from .stopping import until_stopped
from .web import add_web_options, tokens_for, web_server


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--broker", required=True, metavar="kafka://HOST:PORT")
    add_web_options(parser)


def run(options: argparse.Namespace) -> None:
    tokens_for(options.host)
    until_stopped(_broadcast(options))


async def _broadcast(options: argparse.Namespace) -> None:
    with bind(options.host, options.port) as listener:
        async with (
            connect(options.broker) as store,
            web_server(options, listener, store, lambda: {"ready": True, "broker": store.url}),
        ):
            print(f"Viewer: {address(listener)}/", flush=True)
            await asyncio.Event().wait()
