"""A Kafka producer and consumer that share no code with ours."""

import asyncio
import json

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer


def produce(serve, topic, records, **settings):
    async def send():
        servers = serve.broker.removeprefix("kafka://")
        async with AIOKafkaProducer(bootstrap_servers=servers, max_request_size=2**24, **settings) as producer:
            return [await producer.send_and_wait(topic, **record) for record in records]

    return asyncio.run(send())


def dead_letters(serve, sent):
    async def read():
        servers, found = serve.broker.removeprefix("kafka://"), {}
        places = [(record.topic, record.partition, record.offset) for record in sent]
        consumer = AIOKafkaConsumer("hustings.dead-letters", bootstrap_servers=servers, auto_offset_reset="earliest")
        async with asyncio.timeout(60), consumer:
            while not found.keys() >= set(places):
                letter = json.loads((await consumer.getone()).value)
                found[letter["topic"], letter["partition"], letter["offset"]] = letter
        return [found[place] for place in places]

    return asyncio.run(read())


def message(debate, **fields):
    return {"key": debate.encode(), "value": json.dumps({"debate": debate, **fields}).encode()}
