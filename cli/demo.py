"""`hustings demo`."""

import argparse
import asyncio
import os
import secrets
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from ..schemas.errors import ServerError
from ..schemas.speech import Speech, schedule
from ..stream.attaching import attach, debated
from ..stream.broker.store import Store
from ..stream.readers.decoding import decode
from ..stream.readers.transcript import read
from ..stream.replay import replay, reserve
from ..stream.web.client import Server
from ..stream.web.server import bind
from .debate_file import resolution_in
from .ports import DEFAULT_PORT, port
from .replay import speed
from .screen import show
from .service import add_service_options, service
from .stopping import until_stopped
from .terminal import say

_SAMPLE = Path(__file__).with_name("sample_debate.txt")
_RESOLUTION = Path(__file__).with_name("sample_resolution.txt")


def configure(parser: argparse.ArgumentParser) -> None:
    add_service_options(parser)
    own = parser.add_argument_group("demo", conflict_handler="resolve")
    own.add_argument("--port", type=port, metavar="N", help=f"default: {DEFAULT_PORT}, or a free one if that is busy")
    own.add_argument(
        "--data-dir", type=lambda text: Path(text).absolute(), metavar="D", help="default: a temporary folder"
    )
    own.add_argument(
        "--speed", type=speed, default=8.0, metavar="X", help="1 is as spoken; 0 is at once (default: 8, a minute)"
    )


def run(options: argparse.Namespace) -> None:
    if options.port is None:
        options.port = free_or_any(options.host, DEFAULT_PORT)
    with ExitStack() as stack:
        if options.data_dir is None:
            options.data_dir = Path(stack.enter_context(TemporaryDirectory(prefix="hustings-demo-")))
        until_stopped(_demo(options))


def free_or_any(host: str, preferred: int) -> int:
    try:
        with bind(host, preferred):
            return preferred
    except ServerError:
        return 0


def _sample() -> list[Speech]:
    """The file has no clock, so each turn gets the time at which it would be spoken."""
    (transcript,) = read([decode(_SAMPLE.name, _SAMPLE.read_bytes())])
    timed = zip(transcript.turns, schedule(transcript.turns), strict=True)
    return [turn.model_copy(update={"start": start}) for turn, start in timed]


async def _demo(options: argparse.Namespace) -> None:
    turns = _sample()
    # A new id keeps the run live in a folder, a broker or a browser tab that has seen an earlier one.
    debate = f"fictional-sample-{secrets.token_hex(3)}"
    say("Starting the service. The first run also fetches Kafka and prepares the model.")
    async with service(options) as (store, addresses):
        server = Server(addresses.viewer, os.environ.get("HUSTINGS_TOKEN"))
        # The token is left for its owner to add: terminals are logged and shared.
        viewer = f"Viewer: {addresses.viewer}/?debate={debate}{'&token=YOUR_TOKEN' if server.token else ''}"
        await reserve(store, debate, turns)
        await attach(store, debated(debate, resolution_in(_RESOLUTION)))
        print(viewer, flush=True)
        print("The sample debate and resolution are fiction: their city, people and figures are invented.", flush=True)
        await asyncio.gather(_send(store, debate, turns, options.speed), show(lambda: server, debate, len(turns)))
        print(f"\nAll {len(turns)} turns are tagged. Still serving; Ctrl-C stops.\n{viewer}", flush=True)
        await asyncio.Event().wait()


async def _send(store: Store, debate: str, turns: list[Speech], pace: float) -> None:
    async for _ in replay(store, debate, turns, pace):
        pass
