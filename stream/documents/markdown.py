"""Markdown: the words as they would be shown, with the numbers of its lists."""

import re
from collections.abc import Iterator

from . import limits
from .blocks import Block, Line, single_spaced
from .wrapping import unwrap

_MARKUP = re.compile(r"^(?:#{1,6} \S|> |={3,}$|(?:\d+[.)] +|\(\w\) )?(\*\*?|__?)[^\W_][^\n]{0,200}\1)", re.M)
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:\w[\w -]*:.*\n(?:[ -] .*\n)*){1,50}---\n")
_UNSEEN = re.compile(r"<!--[^<]*?-->|<sup>\d*</sup>|</?(?:[biup]|em|strong|su[bp])>|\[\^\w+\](?::.*)?")


def recognises(text: str) -> bool:
    return _MARKUP.search(text) is not None and "\f" not in text


def read(text: str) -> list[Block]:
    # Before parsing, which is slow on brackets.
    limits.check(max(map(len, text.split("\n"))), limits.MAX_PARAGRAPH_CHARACTERS, "characters in one paragraph")
    limits.check(text.count("["), limits.MAX_BRACKETS, "opening brackets")
    return unwrap(list(_lines(_UNSEEN.sub("", _FRONT_MATTER.sub("", text)))))


def _lines(text: str) -> Iterator[Line]:
    from markdown_it import MarkdownIt

    # Drafters indent their clauses, and do not mean code by it.
    tokens = MarkdownIt("commonmark", {"html": False}).disable(["code", "fence"]).parse(text)
    marker, heading = "", False
    # For each open list, the number that its last item was typed with and the one that it shows.
    numbers: list[tuple[int, int] | None] = []
    for token in tokens:
        if token.type.endswith("_list_open"):
            numbers.append(None)
        elif token.type.endswith("_list_close"):
            numbers.pop()
        elif token.type == "list_item_open" and token.info:
            typed, last = int(token.info), numbers[-1]
            shown = last[1] + 1 if last and last[0] == typed else typed
            numbers[-1] = typed, shown
            # A list inside a list is a paragraph's (a), (b), however it was typed.
            marker = f"({chr(96 + shown)}) " if len(numbers) > 1 and 0 < shown < 27 else f"{shown}{token.markup} "
        elif token.type == "list_item_open":
            marker = marker or "- "
        elif token.tag.startswith("h") and token.nesting:
            heading = token.nesting > 0
        elif token.type == "inline":
            parts = (part for part in token.children or () if part.type != "image")
            words = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
            filled = filter(None, map(single_spaced, (marker + words).split("\n")))
            yield from (Line(line, starts=not index, heading=heading) for index, line in enumerate(filled))
            marker = ""
