"""The layout of the UN-RES corpus: a JSON list of headings, paragraphs and lists, in French with English."""

import html
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pydantic import TypeAdapter

from ...schemas.spans import Frozen
from . import limits
from .blocks import Block, single_spaced


class _Entry(Frozen):
    type: str | None = None
    text_fr: str | None = None
    text_en: str | None = None
    items_fr: list[str | None] | None = None
    items_en: list[str | None] | None = None


def recognises(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(entry, dict) and _lowered(entry).keys() & _Entry.model_fields.keys() - {"type"} for entry in value
    )


def read(entries: list[Any]) -> Iterator[Block]:
    """Raises pydantic's ValidationError."""
    limits.check(len(entries), limits.MAX_LINES, "entries")
    for entry in TypeAdapter(list[_Entry]).validate_python([_lowered(each) for each in entries if each is not None]):
        french, english = entry.items_fr or [entry.text_fr], entry.items_en or [entry.text_en]
        # Translations that do not pair up with their originals would land on the wrong paragraphs.
        for original, translation in zip_longest(
            french, english if len(english) == len(french) or not any(french) else []
        ):
            texts = [text for text in map(_cleaned, (original, translation)) if text]
            if texts:
                heading = (entry.type or "").strip().lower() == "heading"
                yield Block(texts[0], texts[1] if len(texts) > 1 else None, heading)


def _lowered(entry: Any) -> Any:
    return {key.strip().lower(): value for key, value in entry.items()} if isinstance(entry, dict) else entry


def _cleaned(text: str | None) -> str:
    """The corpus went through Markdown, and its scans mark a word's break with a guillemet."""
    text = single_spaced(html.unescape(text or "").replace("\\_", "_"))
    return re.sub(r"(?<=\w)[›\u00ad] ?(?=\w)| (?=[,.](?: |$))", "", text)
