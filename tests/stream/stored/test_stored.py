"""Every later release must read these messages. Add a file for a new format, and never change one."""

import asyncio
import json
from pathlib import Path

import httpx
import pytest
from pydantic import TypeAdapter

from hustings.schemas.catalogue import MESSAGES
from hustings.stream.broker.store import connect

RECORDS = [json.loads(line) for line in Path(__file__).with_name("messages-1.jsonl").read_bytes().splitlines()]
KINDS = {
    "turns": ["turn"],
    "captions": ["caption"],
    "resolutions": ["resolution"],
    "actions": ["action"],
    "events": ["tagged-turn"],
    "analysis": ["analysis"],
    "interim": ["open-turns", "tagged-turn"],
    "debates": ["debate", "attachment", "desk-start", "deletion"],
    "dead-letters": ["dead-letter"],
}


def holds(now, then):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then, strict=True)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("topic", KINDS)
def test_each_is_read_whole(topic):
    adapters = [it if isinstance(it, TypeAdapter) else TypeAdapter(it) for it in map(MESSAGES.get, KINDS[topic])]
    values = [record["value"] for record in RECORDS if record["topic"] == f"hustings.{topic}"]
    assert values
    for value in values:
        readings = []
        for adapter in adapters:
            try:
                readings.append(adapter.validate_json(json.dumps(value)).model_dump(mode="json"))
            except ValueError:
                continue
        assert any(holds(reading, value) for reading in readings), value


def test_a_stored_debate_opens_with_its_desks_work(serve):
    async def restore():
        async with connect(serve.broker) as store:
            for record in RECORDS:
                if record["topic"].removeprefix("hustings.") in ("debates", "analysis", "actions", "events"):
                    home = store.home(record["topic"], record["key"].partition("/")[0])
                    sent = await store.send_bytes(home, record["key"].encode(), json.dumps(record["value"]).encode())
                    await store.delivered([sent])

    def export(name, **query):
        return httpx.get(f"{serve.url}/debates/stored/export", params={"format": name, **query}, timeout=60).text

    asyncio.run(restore())
    assert export("inline", original="").startswith("Speaker 1: <claim>We must repair the peer</claim>, because")
    assert export("inline").splitlines() == [
        "Voss: <claim>We must repair the pier</claim>, because <premise>storms broke it in 2019</premise>."
        " <claim>The ferry needs it</claim>.",
        "OKAFOR: <claim><person>Mayor Voss</person> is wrong</claim>.",
        "Voss: <claim>Not at all</claim>.",
    ]
    assert "done,Editor,Checker" in export("queue") and "Ask the harbour master" in export("queue")
    assert "stored-gone" not in httpx.get(f"{serve.url}/debates").text
