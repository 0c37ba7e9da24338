"""Reaching a Kafka cluster, and creating the topics in it."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, TopicAlreadyExistsError, for_code

from ...schemas.errors import BrokerError, InputError
from . import topics

# Long enough for a broker to restart.
_PATIENCE = 60.0

# aiokafka logs each failed attempt, which would otherwise reach the terminal ahead of our own message.
logging.getLogger("aiokafka").addHandler(logging.NullHandler())


def bootstrap_servers(url: str) -> list[str]:
    servers = re.split("[,;]", url.removeprefix("kafka://").rstrip("/"))
    if not all(re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}", server) for server in servers):
        raise InputError(f"a broker is written kafka://HOST:PORT, not {url}")
    return servers


@asynccontextmanager
async def answered(url: str, patience: float = _PATIENCE) -> AsyncIterator[None]:
    """aiokafka retries some requests for ever."""
    try:
        async with asyncio.timeout(patience):
            yield
    except TimeoutError as error:
        raise BrokerError(f"the Kafka broker at {url} did not answer within {patience:.0f} s") from error
    except KafkaError as error:
        raise BrokerError(f"cannot use the Kafka broker at {url}: {error}") from error


async def create_topics(servers: list[str]) -> None:
    admin = AIOKafkaAdminClient(bootstrap_servers=servers)
    try:
        await admin.start()
        missing = topics.SETTINGS.keys() - await admin.list_topics()
        if missing:
            copies = min(3, len((await admin.describe_cluster())["brokers"]))
            new = [NewTopic(name, topics.PARTITIONS, copies, topic_configs=topics.SETTINGS[name]) for name in missing]
            for name, code, *_ in (await admin.create_topics(new)).topic_errors:
                if code not in (0, TopicAlreadyExistsError.errno):
                    raise for_code(code)(f"creating {name}")
    finally:
        await admin.close()
