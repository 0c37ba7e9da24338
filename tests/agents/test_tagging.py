"""The tagger's decisions, on a real broker, with an engine that can be made to fail."""

import asyncio
import json

import pytest

from hustings.agents.deliveries import Delivery
from hustings.agents.engine_lock import EngineLock
from hustings.agents.ledger import Ledger
from hustings.agents.tagging import Tagging
from hustings.schemas.errors import InputError, ModelError
from hustings.schemas.messages import TaggedTurn, Turn
from hustings.schemas.spans import Annotation
from hustings.stream.broker import topics
from hustings.stream.broker.reader import readable
from hustings.stream.broker.store import connect


class Brittle:
    name = "brittle"

    def tag(self, turns):
        for turn in turns:
            if turn.text == "poison":
                raise ModelError("it choked")
            yield Annotation()


def test_a_turn_that_the_engine_fails_on_costs_no_other_and_a_new_worker_repeats_none(serve):
    async def stored():
        async with connect(serve.broker) as store:
            home = store.home(topics.TURNS, "brittle").partition
            values = [json.dumps({"debate": "brittle", "text": text}).encode() for text in ("one", "poison", "two")]
            batch = [Delivery(topics.TURNS, home, 10**6 + at, 0, b"brittle", value) for at, value in enumerate(values)]
            for _ in range(2):
                await Tagging(store, Brittle(), EngineLock())(batch)
            history = store.history((await store.locate("brittle"))[0], topics.EVENTS)
            return [record.text async for records in history for record in readable(TaggedTurn, records)]

    assert asyncio.run(stored()) == ["one", "two"]


def test_the_ledger_tells_a_repeated_message_from_repeated_words():
    ledger = Ledger()
    assert ledger.admit(Turn(debate="d", text="Yes.", turn=4)) == 4
    assert ledger.admit(Turn(debate="d", text="Yes.", turn=4)) is None
    assert ledger.admit(Turn(debate="d", text="Yes.", origin="a")) == 5
    assert ledger.admit(Turn(debate="d", text="Yes.", origin="b")) == 6
    assert ledger.admit(Turn(debate="d", text="Yes.", origin="a")) is None
    with pytest.raises(InputError, match="turn 5 of d"):
        ledger.admit(Turn(debate="d", text="No.", turn=5))
