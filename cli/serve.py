"""`hustings serve`."""

import argparse
import asyncio

from .service import add_service_options, service
from .stopping import until_stopped


def configure(parser: argparse.ArgumentParser) -> None:
    add_service_options(parser)


def run(options: argparse.Namespace) -> None:
    until_stopped(_serve(options))


async def _serve(options: argparse.Namespace) -> None:
    async with service(options) as (_, addresses):
        print(f"Viewer: {addresses.viewer}/", flush=True)
        await asyncio.Event().wait()
