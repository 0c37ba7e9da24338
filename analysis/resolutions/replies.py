"""Stage 6 for a model that writes freely: its JSON is repaired and checked, and asked for again if that fails."""

from typing import Literal

from json_repair import repair_json
from pydantic import Field, ValidationError, model_validator

from ...gguf.choice import Respondent
from ...schemas.errors import explain
from ...schemas.resolutions import ParagraphType, Relation
from ...schemas.spans import Frozen

_MOST_TOKENS = 200


class _Reply(Frozen):
    confidence: float = Field(1, ge=0, le=1)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, written: object) -> object:
        """Models vary the case of keys and labels, and often give a tag as its bare code."""
        if isinstance(written, dict):
            return {key.lower(): it.strip().lower() if isinstance(it, str) else it for key, it in written.items()}
        return {"code": written.strip().lower()} if isinstance(written, str) else written


class WrittenTag(_Reply):
    code: str


class TagReply(_Reply):
    type: ParagraphType
    tags: tuple[WrittenTag, ...]


class RelationReply(_Reply):
    relation: Relation | Literal["none"]


def parse_reply[Reply: (TagReply, RelationReply)](text: str, form: type[Reply]) -> Reply:
    """Raises ValidationError. Of several objects in the text, the first counts."""
    found = repair_json(text, return_objects=True)
    return form.model_validate(found[0] if isinstance(found, list) and found else found)


def free_reply[Reply: (TagReply, RelationReply)](
    model: Respondent, message: str, form: type[Reply], reasoning: int, retries: int
) -> Reply | None:
    complaint = ""
    for attempt in range(1 + retries):
        model.ask(message + complaint, reasoning)
        try:
            return parse_reply(model.write(_MOST_TOKENS, seed=attempt), form)
        except ValidationError as error:
            complaint = f"\n\nYour last answer was unusable ({explain(error)}). Answer with the JSON alone."
    return None
