"""`hustings worker`: agents for a Kafka that other processes share, restarted when they die."""

import argparse
import asyncio

from ..schemas.errors import InputError
from ..stream.broker.store import connect
from ..stream.data_folder import worker_folder
from ..stream.processes import kept_running, stop_orphans
from .agents import ROLES, add_agent_options, check_agents, children, usual_roles
from .folders import add_data_option
from .notices import Listener
from .stopping import until_stopped
from .terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("roles", nargs="*", metavar="ROLE", help=f"any of {', '.join(ROLES)} (default: all)")
    parser.add_argument("--broker", required=True, metavar="kafka://HOST:PORT")
    add_data_option(parser)
    add_agent_options(parser)


def run(options: argparse.Namespace) -> None:
    if unknown := [role for role in options.roles if role not in ROLES]:
        raise InputError(f"a role is one of {', '.join(ROLES)}, not {unknown[0]!r}")
    until_stopped(_work(options, list(dict.fromkeys(options.roles)) or usual_roles()))


async def _work(options: argparse.Namespace, roles: list[str]) -> None:
    async with connect(options.broker):
        check_agents(options, roles)
    with worker_folder(options.data_dir) as folder:
        stop_orphans(folder)
        async with kept_running(children(options, roles, options.broker, folder, Listener()), say):
            print(f"Working as {', '.join(roles)}. Logs: {folder / 'logs'}", flush=True)
            await asyncio.Event().wait()
