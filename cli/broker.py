"""The options that say which Kafka a command writes to."""

import argparse
from contextlib import AbstractAsyncContextManager

from ..schemas.errors import InputError
from ..schemas.messages import DEBATE_ID_RULE, is_debate_id
from ..stream.broker.store import Store, connect
from ..stream.data_folder import find_serve
from .folders import add_data_option


def add_broker_options(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)
    parser.add_argument("--broker", metavar="kafka://HOST:PORT", help="default: that of the serve that uses --data-dir")


def open_store(options: argparse.Namespace) -> AbstractAsyncContextManager[Store]:
    return connect(options.broker or find_serve(options.data_dir).broker)


def checked_debate(name: str) -> str:
    if not is_debate_id(name):
        raise InputError(f"cannot use {name!r}: {DEBATE_ID_RULE}")
    return name
