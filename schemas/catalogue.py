"""A JSON Schema for each message and event."""

from typing import Any

from pydantic import TypeAdapter

from .actions import ACTION
from .captions import Caption
from .events import EVENT
from .messages import DeadLetter, Debate, Deletion, DeskStart, OpenTurns, TaggedTurn, Turn
from .side_stream import ANALYSIS_RECORD, Attachment, DebatedResolution

MESSAGES: dict[str, Any] = {
    "turn": Turn,
    "caption": Caption,
    "resolution": DebatedResolution,
    "action": ACTION,
    "tagged-turn": TaggedTurn,
    "analysis": ANALYSIS_RECORD,
    "open-turns": OpenTurns,
    "debate": Debate,
    "attachment": Attachment,
    "desk-start": DeskStart,
    "deletion": Deletion,
    "dead-letter": DeadLetter,
    "event": EVENT,
}


def json_schema(name: str) -> dict[str, Any]:
    adapter = MESSAGES[name] if isinstance(MESSAGES[name], TypeAdapter) else TypeAdapter(MESSAGES[name])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **adapter.json_schema()}
