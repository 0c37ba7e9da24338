"""Reaching a Kafka cluster, and creating the topics in it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka import TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, TopicAlreadyExistsError, for_code

from ...schemas.errors import BrokerError
from . import topics
from .security import security_of

# Long enough for a broker to be away for a minute, and then to start.
_PATIENCE = 120.0
_CONNECT_PATIENCE = 10.0

# aiokafka logs each failed attempt, which would otherwise reach the terminal ahead of our own message.
logging.getLogger("aiokafka").addHandler(logging.NullHandler())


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


@asynccontextmanager
async def administering(url: str) -> AsyncIterator[AIOKafkaAdminClient]:
    admin = AIOKafkaAdminClient(**security_of(url).client_options())
    try:
        async with answered(url, _CONNECT_PATIENCE):
            try:
                await admin.start()
            except KafkaError as error:
                # aiokafka reports a refused password or certificate as it does a closed port.
                secured = security_of(url).tls or security_of(url).user
                hint = "; check also the HUSTINGS_KAFKA_ settings for TLS and SASL" if secured else ""
                raise BrokerError(f"cannot use the Kafka broker at {url}: {error}{hint}") from error
        yield admin
    finally:
        await admin.close()


async def create_topics(url: str) -> None:
    async with administering(url) as admin, answered(url, _CONNECT_PATIENCE):
        if missing := topics.SETTINGS.keys() - await admin.list_topics():
            copies = min(3, len((await admin.describe_cluster())["brokers"]))
            new = [NewTopic(name, topics.PARTITIONS, copies, topic_configs=topics.SETTINGS[name]) for name in missing]
            for name, code, *_ in (await admin.create_topics(new)).topic_errors:
                if code not in (0, TopicAlreadyExistsError.errno):
                    raise for_code(code)(f"creating {name}")


async def committed(admin: AIOKafkaAdminClient, role: str) -> dict[TopicPartition, int]:
    """How far the workers of that kind have come."""
    offsets = await admin.list_consumer_group_offsets(topics.group_of(role))
    return {home: found.offset for home, found in offsets.items() if found.offset >= 0}
