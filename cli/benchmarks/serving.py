"""A real `serve` for a benchmark, and a viewer's way into it."""

import argparse
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from ...stream.broker.store import Store
from ..service import add_service_options, service


@asynccontextmanager
async def served(hardware: Sequence[str]) -> AsyncIterator[tuple[Store, str]]:
    """The store, and the viewer's address."""
    parser = argparse.ArgumentParser()
    add_service_options(parser)
    with TemporaryDirectory() as data:
        async with service(parser.parse_args(["--port=0", f"--data-dir={data}", *hardware])) as (store, addresses):
            yield store, addresses.viewer


def credentials() -> dict[str, str]:
    token = os.environ.get("HUSTINGS_TOKEN")
    return {"Authorization": f"Bearer {token}"} if token else {}


def viewer(url: str, debate: str) -> connect:
    """With no limit on its queue, events that are left unread do not hold up closing."""
    address = f"ws{url.removeprefix('http')}/ws/{debate}"
    return connect(address, additional_headers=credentials(), proxy=None, max_queue=None)
