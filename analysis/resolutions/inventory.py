"""Tag inventories: the two that ship, a user's own, and which of the two suits a resolution."""

import re
from collections.abc import Mapping
from pathlib import Path

from ...schemas.resolutions import Resolution, Tag
from . import inventory_education, inventory_general
from .inventory_table import read_table

_OF_EDUCATION = re.compile(
    r"\b([ée]ducati|enseign|(pré)?scola|[ée]coles?\b|school|teach|pupil|élève|étudiant|student|curricul|p[ée]dagog"
    r"|(an)?alphab[ée]ti|(il)?literacy|instituteur|instruction publique|universit[yiéa])",
    re.IGNORECASE,
)


def _tags(names: Mapping[str, Mapping[str, str]]) -> tuple[Tag, ...]:
    return tuple(
        Tag(dimension=dimension, category=category, code=code)
        for dimension, categories in names.items()
        for code, category in categories.items()
    )


EDUCATION = _tags(inventory_education.NAMES)
GENERAL = _tags(inventory_general.NAMES)
SHIPPED = {"education": EDUCATION, "general": GENERAL}


def read_inventory(name_or_path: str | Path) -> tuple[Tag, ...]:
    """`education`, `general`, or a CSV file. Raises InputError."""
    return SHIPPED.get(str(name_or_path).lower()) or read_table(Path(name_or_path))


def suited_to(resolution: Resolution) -> str:
    """The name of a shipped inventory: `education` where that is the subject, and not one topic among several."""
    mentions = sum(_OF_EDUCATION.search(paragraph.text) is not None for paragraph in resolution.paragraphs)
    needed = 0.25 if _OF_EDUCATION.search(resolution.title) else 0.5
    return "education" if mentions > needed * len(resolution.paragraphs) else "general"
