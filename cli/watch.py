"""`hustings watch`."""

import argparse
import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from ..schemas.errors import InputError, ServerError
from ..stream.data_folder import find_serve
from ..stream.web.client import Server
from .broker import checked_debate
from .folders import add_data_option
from .ports import DEFAULT_PORT, port
from .screen import show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("debate", nargs="?", metavar="DEBATE", help="default: the newest, then any newer")
    add_data_option(parser)
    parser.set_defaults(default_data_dir=parser.get_default("data_dir"))
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--port", type=port, metavar="N", help="the server's port on this machine")
    where.add_argument("--url", help="the viewer's address, as in http://HOST:PORT; a token goes in HUSTINGS_TOKEN")


def run(options: argparse.Namespace) -> None:
    url, query = _parts(options.url) if options.url is not None else (None, {})
    debate = query.get("debate") if options.debate is None else options.debate
    if debate is not None:
        checked_debate(debate)
    find = finder(options, url, query.get("token") or os.getenv("HUSTINGS_READ_TOKEN") or os.getenv("HUSTINGS_TOKEN"))
    # Raising restores the cursor after `kill`, and also ends a wait for a serve that is starting.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *details: signal.default_int_handler(*details))
    asyncio.run(show(find, debate))


def _parts(url: str) -> tuple[str, dict[str, str]]:
    """The server's address and the query, so that an address copied from the browser works."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0:
            scheme = parts.scheme.replace("ws", "http")
            return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}", dict(parse_qsl(parts.query))
    raise InputError(f"--url is written http://HOST:PORT, not {url.partition('?')[0]!r}")


def finder(options: argparse.Namespace, url: str | None, token: str | None) -> Callable[[], Server]:
    """What finds the server for each connection. A data folder is read again, since its serve may change port."""
    if url is None and options.port is None:
        try:
            find_serve(options.data_dir)
        except ServerError:
            if options.data_dir is not options.default_data_dir:
                raise
        else:
            return lambda: Server(find_serve(options.data_dir).viewer, token)
    server = Server(url or f"http://127.0.0.1:{DEFAULT_PORT if options.port is None else options.port}", token)
    return lambda: server
