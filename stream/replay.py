"""Sends an archived transcript into Kafka, at the pace at which it was spoken."""

import asyncio
import hashlib
import json
import time
from collections.abc import AsyncGenerator, Iterator, Sequence

from ..schemas.errors import InputError
from ..schemas.messages import Turn
from ..schemas.speech import Speech
from .broker import topics
from .broker.store import Store

_WORDS_A_SECOND = 3.0


def schedule(turns: Sequence[Speech]) -> Iterator[float]:
    """When each turn begins, in seconds after the first.

    Where a time is missing, or the clock runs backwards, the turn before takes as long as its words do.
    """
    elapsed, before = 0.0, None
    for turn in turns:
        if before is not None:
            clocked = before.start is not None and turn.start is not None and turn.start >= before.start
            elapsed += (
                (turn.start or 0) - (before.start or 0) if clocked else len(before.text.split()) / _WORDS_A_SECOND
            )
        yield elapsed
        before = turn


async def reserve(store: Store, debate: str, turns: Sequence[Speech]) -> None:
    """Ties the id to these speakers and words, and refuses one that is tied to others."""
    source = hashlib.sha256(json.dumps([(turn.speaker, turn.text) for turn in turns]).encode()).hexdigest()
    if (await store.register(debate, source)).source != source:
        raise InputError(f"the debate id {debate} already holds a different transcript: choose another with --debate")


async def replay(store: Store, debate: str, turns: Sequence[Speech], speed: float) -> AsyncGenerator[int, None]:
    """Yields the count of turns sent, and ends once the broker has them all. A speed of 0 is at once.

    Call `reserve` first. The turns are numbered, so the tagger drops those that an earlier replay has sent.
    """
    began, receipts = time.monotonic(), []
    for number, (turn, due) in enumerate(zip(turns, schedule(turns), strict=True)):
        if speed:
            await store.delivered(receipts[-1:])
            await asyncio.sleep(began + due / speed - time.monotonic())
        receipts.append(await store.send(topics.TURNS, Turn(**dict(turn), debate=debate, turn=number)))
        yield number + 1
    await store.delivered(receipts)
