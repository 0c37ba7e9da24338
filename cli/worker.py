"""`hustings worker`: one agent, in a process of its own."""

import argparse
import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ..agents.runtime import Agent, run_agents
from ..stream.broker import topics
from ..stream.broker.store import Store, connect
from .engine import add_engine_options, open_tagger

Agents = dict[str, Callable[[], Agent]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", choices=_ROLES)
    parser.add_argument("--broker", required=True, metavar="kafka://HOST:PORT")
    parser.add_argument("--instance", required=True, metavar="NAME", help="this worker's own, the same after a restart")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(_work(options))


async def _work(options: argparse.Namespace) -> None:
    async with connect(options.broker) as store:
        with ExitStack() as stack:
            agents = _ROLES[options.role](store, options, stack)
            await run_agents(options.role, options.broker, options.instance, agents)


def _tagger(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.previewing import Previewing
    from ..agents.tagging import Tagging

    tagger, busy = stack.enter_context(open_tagger(options)), asyncio.Lock()
    return {topics.TURNS: lambda: Tagging(store, tagger, busy), topics.INTERIM: lambda: Previewing(store, tagger, busy)}


def _analysis(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.analysing import analyse_turns

    return {topics.EVENTS: lambda: partial(analyse_turns, store)}


def _assembler(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.assembling import Assembling

    return {topics.CAPTIONS: lambda: Assembling(store)}


_ROLES = {"tagger": _tagger, "assembler": _assembler, "analysis": _analysis}
