"""Puts chosen records in Kafka for the viewer to show, and controls its connection."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from hustings.schemas.messages import OpenTurns, TaggedTurn
from hustings.schemas.spans import Span
from hustings.stream.broker import topics
from hustings.stream.broker.store import connect

SPEECH = "We must raise police pay, because Chief Moreno told the City Council in April that officers are leaving."
CLAIM, PREMISE = Span(start=0, end=24, label="claim"), Span(start=34, end=103, label="premise")
PERSON = Span(start=34, end=46, label="person")


def publish(serve, *records):
    """Each is a topic, a message and its key's suffix. Playwright holds this thread's event loop."""

    async def send():
        async with connect(serve.broker) as store:
            await store.register(records[0][1].debate, "producer")
            receipts = []
            for topic, message, key in records:
                receipts.append(await store.send(topic, message, message.debate + key))
                if isinstance(message, OpenTurns) and message.turns:
                    await answered(store, store.home(topic, message.debate), (await receipts[-1]).offset)
            await store.delivered(receipts)

    async def answered(store, home, offset):
        """The real tagger answers an open turn, unless it is too late. The test's own tags must come after that."""
        for _ in range(100):
            if (await store.reader.ends([home]))[home] > offset + 1:
                return
            await asyncio.sleep(0.05)

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, send()).result()


def tagged(debate, number, text=SPEECH, arguments=(CLAIM, PREMISE), entities=(PERSON,)):
    return TaggedTurn(
        debate=debate, turn=number, speaker="VOSS", text=text, model="", arguments=arguments, entities=entities
    )


def final(turn):
    return topics.EVENTS, turn, f"/{turn.turn}"


class Wire:
    """Stands between the page and the server, to hold messages back or to cut the connection."""

    def __init__(self, page):
        self.holding, self.held = False, []
        page.route_web_socket("**/ws/*", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(lambda text: (self.held.append if self.holding else socket.send)(text))
