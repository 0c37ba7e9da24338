"""What every reader gives: runs of text, before they are sorted into title, paragraphs and clutter."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Block:
    text: str
    english: str | None = None
    heading: bool = False
    # A page ended before it, so it may be the rest of the block before.
    after_break: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    # Space or markup above it shows that it starts a block.
    starts: bool = False
    # The share of the column's width that it leaves empty.
    room: float = 0
    heading: bool = False
    after_break: bool = False
    # For a line at the top or bottom of its page, its place there.
    edge: int | None = None


def single_spaced(text: str) -> str:
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())
