"""Ties a resolution to a debate, and finds the debate's analysis again."""

import hashlib
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing

from pydantic import ValidationError

from ..schemas.errors import Conflict, InputError, explain
from ..schemas.messages import Debate
from ..schemas.resolutions import Resolution
from ..schemas.side_stream import ANALYSIS_RECORD, AnalysisRecord, Attachment, DebatedResolution
from .broker import topics
from .broker.reader import one_of
from .broker.store import Store
from .documents import limits


def debated(debate: str, resolution: Resolution) -> DebatedResolution:
    """The message for that resolution. Raises InputError for one that the linker would refuse."""
    try:
        message = DebatedResolution(**dict(resolution), debate=debate)
    except ValidationError as error:
        raise InputError(f"{resolution.name} cannot be attached: {explain(error)}") from None
    limits.check(len(message.model_dump_json().encode()), topics.MAX_INPUT_BYTES, "bytes of text in a resolution")
    return message


async def attach(store: Store, message: DebatedResolution) -> Attachment:
    """Returns once Kafka has it. Sending the same one again does no harm: the linker analyses it once."""
    attachment = await claim(store, message)
    await store.publish(topics.RESOLUTIONS, message)
    return attachment


async def claim(store: Store, message: DebatedResolution) -> Attachment:
    """Makes this the debate's resolution, unless it has another. Raises InputError."""
    limits.check(len(message.paragraphs), limits.MAX_PARAGRAPHS, "paragraphs")
    pieces = [message.name, message.title, *(text or "" for it in message.paragraphs for text in (it.text, it.english))]
    limits.check(max(map(len, pieces)), limits.MAX_PARAGRAPH_CHARACTERS, "characters in one paragraph or title")
    texts = json.dumps([(it.number, it.text, it.english) for it in message.paragraphs])
    digest = hashlib.sha256(texts.encode()).hexdigest()
    entry, attachment = await locate(store, message.debate)
    while attachment is None:
        own = Attachment(
            debate=message.debate,
            name=message.name,
            title=message.title,
            paragraphs=len(message.paragraphs),
            digest=digest,
            offset=entry.offsets[topics.ANALYSIS],
        )
        await store.publish(topics.DEBATES, own, f"{message.debate}/resolution/{digest}")
        attachment = (await store.index(message.debate)).attachments.get(message.debate)  # of two, the first wins
    if attachment.digest != digest:
        name = f" ({attachment.name})" if attachment.name else ""
        # Links that viewers already hold name the first one's paragraphs, and a final event never changes.
        raise Conflict(
            f"the debate {message.debate} already has a different resolution{name}: use another debate id for this one"
        )
    return attachment


async def locate(store: Store, debate: str) -> tuple[Debate, Attachment | None]:
    """The debate's entry, reaching back to a resolution that came before it, and its attachment."""
    entry, _ = await store.locate(debate)
    attachment = (await store.index(debate)).attachments.get(debate)
    if attachment and attachment.offset < entry.offsets[topics.ANALYSIS]:
        entry = entry.model_copy(update={"offsets": entry.offsets | {topics.ANALYSIS: attachment.offset}})
    return entry, attachment


async def analysis_so_far(store: Store, debate: str) -> AsyncGenerator[AnalysisRecord]:
    entry, _ = await locate(store, debate)
    async with aclosing(store.history(entry, topics.ANALYSIS)) as batches:
        async for batch in batches:
            for stored in batch:
                if record := one_of(ANALYSIS_RECORD, stored):
                    yield record
