"""Starts and stops the whole service: broker, agents and web server."""

import argparse
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from ..stream.broker.embedded import embedded_broker
from ..stream.broker.jars import kafka_jars
from ..stream.broker.store import Store, connect
from ..stream.data_folder import Addresses, announce, held
from ..stream.processes import kept_running, stop_orphans
from ..stream.web.server import address, bind
from .agents import add_agent_options, check_agents, children, usual_roles
from .folders import add_data_option, cache_folder
from .notices import Listener
from .ports import port
from .terminal import say
from .web import add_web_options, tokens_for, web_server

# Long enough for a silence to close the open turn, and for its tags.
_DRAIN_SECONDS = 12


def add_service_options(parser: argparse.ArgumentParser) -> None:
    add_web_options(parser)
    parser.add_argument("--broker", metavar="kafka://HOST:PORT", help="use this Kafka instead of starting one")
    parser.add_argument("--kafka-port", type=port, metavar="N", help="the embedded broker's (default: as last time)")
    add_data_option(parser)
    add_agent_options(parser)


@asynccontextmanager
async def service(options: argparse.Namespace) -> AsyncIterator[tuple[Store, Addresses]]:
    """Enters once turns can be tagged. What is quick to check is checked first."""
    data, roles = options.data_dir, usual_roles()
    tokens_for(options.host)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(bind(options.host, options.port))
        stack.enter_context(held(data))
        stop_orphans(data)
        store = await stack.enter_async_context(connect(options.broker)) if options.broker else None
        check_agents(options, roles)
        processes, heard = [], Listener()
        if store is None:
            jars = kafka_jars(cache_folder(), say)
            url, broker = await stack.enter_async_context(embedded_broker(data, jars, options.kafka_port, say))
            processes.append(broker)
            store = await stack.enter_async_context(connect(url))
        options.viewer_url = options.viewer_url or address(listener)
        agents = children(options, roles, store.url, data, heard)
        await stack.enter_async_context(kept_running(agents, say))
        processes += agents

        def status() -> dict[str, object]:
            parts = {child.name: child.ready.is_set() for child in processes}
            return {
                "ready": parts["tagger"] and parts.get("broker", True),
                "parts": parts,
                "broker": store.url,
                **heard.facts,
            }

        await stack.enter_async_context(web_server(options, listener, store, status, _DRAIN_SECONDS))
        announce(data, addresses := Addresses(pid=os.getpid(), broker=store.url, viewer=address(listener)))
        say(f"Tagging with {heard.facts['model']} on the {heard.facts['device']}. Broker: {store.url}  Data: {data}")
        yield store, addresses
