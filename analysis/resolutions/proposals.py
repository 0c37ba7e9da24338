"""One model's answer to one question: written under constraint, or freely and then checked."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ...gguf.choice import Respondent
from ...schemas.resolutions import RELATIONS, ParagraphType, Relation, Tag
from .replies import RelationReply, TagReply, free_reply
from .settings import Settings

_TYPES: tuple[ParagraphType, ...] = get_args(ParagraphType)


@dataclass(frozen=True)
class Proposal:
    type: ParagraphType
    confidences: dict[Tag, float]
    reasoning: str = ""
    # Whether the confidences are read from logits, or are what the model wrote.
    constrained: bool = True


def propose(model: Respondent, message: str, allowed: Sequence[Tag], settings: Settings) -> Proposal:
    """A free answer that stays unusable gives way to a constrained one, so there always is an answer."""
    if not settings.constrained and (
        reply := free_reply(model, message, TagReply, settings.reasoning, settings.retries)
    ):
        known = {tag.code.lower(): tag for tag in allowed}
        confidences = {known[tag.code]: tag.confidence for tag in reply.tags if tag.code in known}
        return Proposal(reply.type, confidences, constrained=False)
    reasoning = model.ask(message, settings.reasoning)
    kind, _ = model.choose([f'{{"type": "{name}", "tags":' for name in _TYPES])
    confidences, left, opening, closing = {}, list(allowed), " [", " []}"
    # Two more than the cap, as the threshold and the cap for each dimension may refuse some.
    while left and len(confidences) < settings.most_tags + 2 and model.choose([f'{opening}{{"', closing])[0] == 0:
        place, _ = model.choose([f'code": {json.dumps(tag.code, ensure_ascii=False)}, "applies":' for tag in left])
        confidences[left.pop(place)] = model.choose([" true", " false"])[1][0]
        opening, closing = "}, ", "}]}"
    return Proposal(_TYPES[kind], confidences, reasoning)


def relate(model: Respondent, message: str, settings: Settings) -> tuple[Relation, float]:
    """The likeliest of the four relations, and the confidence in it."""
    if not settings.constrained and (reply := free_reply(model, message, RelationReply, 0, settings.retries)):
        return (RELATIONS[0], 0.0) if reply.relation == "none" else (reply.relation, reply.confidence)
    model.ask(message)
    _, chances = model.choose([f'{{"relation": "{label}"}}' for label in (*RELATIONS, "none")])
    confidence, relation = max(zip(chances, RELATIONS, strict=False))
    return relation, confidence if confidence >= chances[-1] else 0.0
