"""Sends an archived transcript into Kafka, at the pace at which it was spoken."""

import asyncio
import hashlib
import json
import time
from collections.abc import AsyncGenerator, Awaitable, Sequence

from ..schemas.errors import InputError
from ..schemas.messages import Turn
from ..schemas.speech import Speech, schedule
from .broker import topics
from .broker.store import Store


def fingerprint(turns: Sequence[Speech]) -> str:
    return hashlib.sha256(json.dumps([(turn.speaker, turn.text) for turn in turns]).encode()).hexdigest()


async def reserve(store: Store, debate: str, turns: Sequence[Speech]) -> None:
    """Ties the id to these speakers and words, and refuses one that is tied to others."""
    source = fingerprint(turns)
    if (await store.register(debate, source)).source != source:
        raise InputError(f"the debate id {debate} already holds a different transcript: choose another with --debate")


async def replay(store: Store, debate: str, turns: Sequence[Speech], speed: float) -> AsyncGenerator[int]:
    """Yields the count of turns sent, and ends once the broker has them all. A speed of 0 is at once.

    Call `reserve` first. The turns are numbered, so the tagger drops those that an earlier replay has sent.
    """
    began = time.monotonic()
    receipts: list[Awaitable[object]] = []
    for number, (turn, due) in enumerate(zip(turns, schedule(turns), strict=True)):
        if speed:
            await store.delivered(receipts[-1:])
            await asyncio.sleep(began + due / speed - time.monotonic())
        receipts.append(await store.send(topics.TURNS, Turn(**dict(turn), debate=debate, turn=number)))
        yield number + 1
    await store.delivered(receipts)
