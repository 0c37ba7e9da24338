"""Telling a resolution's title from the rest of its masthead, and both from its text."""

import re
from collections.abc import Sequence

from .blocks import Block
from .wording import AUTHOR, MARKER, is_closed, is_enacting, opens_clause

# As the UN numbers them: "64/182." and "755 (VIII)."
_NUMBERED_TITLE = re.compile(r"(\d+/\d+|\d+ ?\([IVXl ]+\))\. ?\w")
_MASTHEAD = re.compile(
    r"(?i)\[|(?:r[ée]solution )?adopt[ée]|agenda item|point \d|.{0,30}\bsession\b|original ?:|[\w -]{1,20}:"
)
_NAMES_ITSELF = re.compile(r"(?i)\b(?:r[ée]solution|recomm[ae]ndation|d[ée]claration|decision|motion)s?\b")


def split_title(name: str, blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """The masthead ends at the first block that reads as the text."""
    start = next((index for index, block in enumerate(blocks) if _opens_text(block, index)), 0)
    head, body = blocks[:start], list(blocks[start:])
    numbered = {
        re.sub(r"\W", "", found[1]): block.text
        for block in blocks[::-1]
        if (found := _NUMBERED_TITLE.match(block.text))
    }
    # A page of the UN's older volumes holds several resolutions, and the file is named for one of them.
    named = [title for number, title in numbered.items() if re.sub(r"\W", "", name).find(number) >= 0]
    candidates = [block for block in head if not _MASTHEAD.match(block.text) or _NAMES_ITSELF.match(block.text)]
    ranked = [
        *named,
        *(block.text for block in head if _NUMBERED_TITLE.match(block.text)),
        *(block.text for block in candidates if block.heading and not _MASTHEAD.match(block.text)),
        *(block.text for block in candidates if names_resolution(block.text)),
        *(block.text for block in [*candidates, *head]),
    ]
    return ranked[0] if ranked else "", body


def names_resolution(text: str) -> bool:
    return _NAMES_ITSELF.search(text) is not None


def _opens_text(block: Block, index: int) -> bool:
    text = block.text
    if AUTHOR.match(text) or is_enacting(text) or len(text) > 300 or index >= 30:
        return True
    if block.heading or _NUMBERED_TITLE.match(text):
        return False
    if opens_clause(text) or MARKER.match(text):
        # "Recognizing the work of nurses" is a title, where it comes first and has no closing mark.
        return is_closed(text) or index > 0
    sentence = len(text) > 100 or (index > 0 and len(text.split()) > 6)
    return text.endswith((",", ";")) or (sentence and is_closed(text) and not _MASTHEAD.match(text))
