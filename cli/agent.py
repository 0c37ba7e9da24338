"""`hustings agent`: one agent, in a process of its own."""

import argparse
import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..agents.deliveries import Agent
from ..agents.journal import Journal
from ..agents.runtime import run_agents
from ..gguf.hardware import Hardware
from ..stream.broker import topics
from ..stream.broker.store import Store, connect
from .engine import add_engine_options, open_tagger
from .folders import cache_folder
from .hardware import chosen_hardware
from .notices import notify, state

if TYPE_CHECKING:
    from ..analysis.resolutions.linking_analyst import Analyst

Agents = dict[str, Callable[[], Agent]]

_NOTES_NICENESS = 15


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", choices=_ROLES)
    parser.add_argument("--broker", required=True, metavar="kafka://HOST:PORT")
    parser.add_argument("--instance", required=True, metavar="NAME", help="this worker's own, the same after a restart")
    parser.add_argument(
        "--journals", required=True, type=Path, metavar="DIR", help="for what it had in hand at a crash"
    )
    parser.add_argument("--viewer-url", metavar="URL", help="the notifier's, for its links")
    parser.add_argument("--inventory", default="general", metavar="NAME|FILE.csv", help="the linker's policy tags")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(_work(options))


async def _work(options: argparse.Namespace) -> None:
    async with connect(options.broker) as store:
        with ExitStack() as stack:
            agents = _ROLES[options.role](store, options, stack)
            journal = Journal(options.journals / f"{options.role}.json")
            await run_agents(options.role, store, options.instance, journal, agents)


def _tagger(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.engine_lock import EngineLock
    from ..agents.previewing import Previewing
    from ..agents.retagging import Retagging
    from ..agents.tagging import Tagging

    tagger, busy = stack.enter_context(open_tagger(options, chosen_hardware(options, notify))), EngineLock()
    state({"model": tagger.name, "device": tagger.device})
    return {
        topics.TURNS: lambda: Tagging(store, tagger, busy),
        topics.INTERIM: lambda: Previewing(store, tagger, busy),
        topics.ACTIONS: lambda: Retagging(store, tagger, busy),
    }


def _analysis(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.analysing import analyse_turns

    return {topics.EVENTS: lambda: partial(analyse_turns, store)}


def _notes(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when numpy is first imported
    from ..agents.background import give_way
    from ..agents.noting import Noting

    # Low, but not so low that a busy tagger would stop its heartbeats.
    give_way(_NOTES_NICENESS)
    return {topics.EVENTS: lambda: Noting(store)}


def _linker(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.background import Background
    from ..agents.linking import Linking
    from ..agents.resolving import analyse_resolutions

    background = Background(partial(_analyst, options, stack), notify)
    return {
        topics.RESOLUTIONS: lambda: partial(analyse_resolutions, store, background),
        topics.ANALYSIS: lambda: Linking(store, background),
    }


def _analyst(options: argparse.Namespace, stack: ExitStack) -> Analyst:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read when numpy is first imported, which is here
    from ..analysis.resolutions.inventory import read_inventory
    from ..analysis.resolutions.linking_analyst import Analyst
    from ..gguf.embedding import open_embedder

    tags = read_inventory(options.inventory)
    with ExitStack() as attempt:
        analyst = Analyst(
            attempt.enter_context(open_embedder(cache_folder(), Hardware(1, options.gpu_layers, notify))), tags
        )
        stack.push(attempt.pop_all())
    return analyst


def _assembler(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.assembling import Assembling

    return {topics.CAPTIONS: lambda: Assembling(store)}


def _notifier(store: Store, options: argparse.Namespace, stack: ExitStack) -> Agents:
    from ..agents.notifying import Notifying
    from .agents import webhook

    return {topics.ACTIONS: partial(Notifying, store, webhook(), options.viewer_url)}


_ROLES = {
    "tagger": _tagger,
    "assembler": _assembler,
    "analysis": _analysis,
    "notes": _notes,
    "linker": _linker,
    "notifier": _notifier,
}
