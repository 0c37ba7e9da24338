"""Blocks into a resolution: its title, and its paragraphs as the shared task divides them."""

import re
from collections.abc import Callable, Sequence

from ...schemas.resolutions import Paragraph, Resolution
from .blocks import Block
from .clutter import without_clutter
from .titles import split_title
from .wording import AUTHOR, BULLET, LETTERED, MARKER, NUMBERED, is_closed, opens_clause

_DANGLING = re.compile(r"(?:\b(?:the|of|and|to|in|by|for|l[ae]|les|des?|du|et|à|aux?)|\w-)$")
_LONGEST_RUN_ON = 1_000_000
_MAY_OPEN = re.compile(r"(?<=[,;:.]) (?=[A-ZÀ-Ý]|\d{1,4}[.)] [A-ZÀ-Ý])|(?<=[a-z]) (?=WHEREAS|Whereas|RESOLVED)")


def assemble(name: str, blocks: Sequence[Block]) -> Resolution:
    whole = _grouped(list(without_clutter(_divided(blocks))), lambda group, block: _continues(group[-1], block))
    title, body = split_title(name, whole)
    # Where nothing is numbered, the letters are the paragraphs.
    if any(NUMBERED.match(block.text) and not block.heading for block in body):
        body = _grouped(body, _is_subparagraph)
    paragraphs = (
        Paragraph(number=n, text=_unbulleted(block.text), english=block.english and _unbulleted(block.english))
        for n, block in enumerate(body, 1)
    )
    return Resolution(name=name, title=title, paragraphs=tuple(paragraphs))


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def _divided(blocks: Sequence[Block]) -> Sequence[Block]:
    """A text that was pasted without its line ends is divided where clauses open."""
    if not 0 < len(blocks) < 3 or blocks[-1].english or len(blocks[-1].text) > _LONGEST_RUN_ON:
        return blocks
    text, starts = blocks[-1].text, [0]
    for gap in _MAY_OPEN.finditer(text):
        rest, so_far = text[gap.end() : gap.end() + 130], text[max(starts[-1], gap.start() - 12) : gap.start()]
        if (rest[0].isdigit() or opens_clause(rest) or AUTHOR.match(rest.split(",")[0] + ",")) and not (
            MARKER.fullmatch(so_far)
        ):
            starts.append(gap.end())
    parts = [Block(text[start:end].strip()) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [*blocks[:-1], *parts]


def _grouped(blocks: Sequence[Block], belongs: Callable[[list[Block], Block], bool]) -> list[Block]:
    groups: list[list[Block]] = []
    for block in blocks:
        if not groups or not belongs(groups[-1], block):
            groups.append([])
        groups[-1].append(block)
    return [_merged(group) for group in groups]


def _merged(group: Sequence[Block]) -> Block:
    text = " ".join(block.text for block in group)
    translated = any(block.english for block in group)
    english = " ".join(block.english or block.text for block in group) if translated else None
    return Block(text, english, group[0].heading, group[0].after_break)


def _continues(before: Block, block: Block) -> bool:
    text = block.text
    if MARKER.fullmatch(before.text) or (text.startswith("|") and before.text.startswith("|")):
        return True
    if before.heading or block.heading or MARKER.match(text):
        return False
    closed = is_closed(before.text)
    if text[0].islower():
        unfinished = before.text.endswith(",") or (block.after_break and not before.text.endswith("."))
        return (unfinished and not opens_clause(text) and not text.startswith(("that ", "qu"))) if closed else True
    if closed or opens_clause(text) or AUTHOR.match(text):
        return False
    return _DANGLING.search(before.text[-6:]) is not None or (block.after_break and len(before.text) > 150)


def _is_subparagraph(group: list[Block], block: Block) -> bool:
    parent = group[0].text
    if LETTERED.match(block.text):
        return NUMBERED.match(parent) is not None or parent.endswith((":", "—")) or "a) " in parent[4:2000]
    return bool(BULLET.match(block.text) and parent.endswith(":") and (NUMBERED.match(parent) or opens_clause(parent)))
