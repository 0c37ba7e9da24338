"""The agents' processes, as `serve` and `worker` start them."""

import argparse
import hashlib
import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from ..agents import READY
from ..analysis.resolutions.inventory import read_inventory
from ..gguf.hardware import Hardware
from ..stream.broker.topics import READ_BY
from ..stream.desk.webhook import Webhook
from ..stream.processes import Child
from .engine import add_engine_options, engine_arguments, open_tagger
from .hardware import hardware_arguments
from .notices import Listener

ROLES = [*READ_BY, "notifier"]


def add_agent_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--inventory",
        default="general",
        metavar="NAME|FILE.csv",
        help="policy tags: general (default), education, a file",
    )
    parser.add_argument("--viewer-url", metavar="URL", help="the viewer's address, for the links that a webhook gets")
    add_engine_options(parser)


def webhook() -> Webhook:
    return Webhook(os.environ.get("HUSTINGS_WEBHOOK", ""))


def usual_roles() -> list[str]:
    return ROLES if os.environ.get("HUSTINGS_WEBHOOK") else list(READ_BY)


def check_agents(options: argparse.Namespace, roles: Sequence[str]) -> None:
    """So that a mistake is told here, and not in a log. It builds the model, and leaves the GPU to the agent."""
    read_inventory(options.inventory)
    if "notifier" in roles:
        webhook()
    if "tagger" in roles:
        with open_tagger(options, Hardware(threads=1, gpu_layers=0)):
            pass


def children(
    options: argparse.Namespace, roles: Sequence[str], broker: str, folder: Path, heard: Listener
) -> list[Child]:
    instance = hashlib.sha256(f"{socket.gethostname()} {folder}".encode()).hexdigest()[:12]
    # -P keeps the current folder, which may hold anything, off the agents' import path.
    command = [sys.executable, "-P", "-m", "hustings", "agent"]
    shared = [f"--broker={broker}", f"--instance={instance}", f"--journals={folder / 'journals'}"]
    own = {
        "tagger": engine_arguments(options),
        "linker": [f"--inventory={options.inventory}", *hardware_arguments(options)],
        "notifier": [f"--viewer-url={options.viewer_url or ''}"],
    }
    return [Child(role, [*command, role, *shared, *own.get(role, ())], folder, READY, heard) for role in roles]
