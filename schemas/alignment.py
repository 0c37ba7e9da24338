"""Where each offset of a model's copy falls in the source text, and how the two differ."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Opcodes

from .matching import match
from .spans import Repair

# A spoken tag is one word, accents stay with their letter, and scripts without spaces go by the character.
_WORD = re.compile(r"</?\w+>|(?:[^\W\u3040-\u9fff]|[\u0300-\u036f])+|\S")
_PLAIN_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")
_MAX_EDGE_WORDS = 4  # changed words at either end; more than these are taken for a remark
_MAX_RESPELT = 2000  # characters


class Block(NamedTuple):
    """`text[start:end]`, which the model wrote as `copy[copy_start:copy_end]`."""

    start: int
    end: int
    copy_start: int
    copy_end: int


@dataclass(frozen=True)
class Alignment:
    text: str
    copy: str
    # Each copied word, and each stretch of changed words. Dropped and added words are in none.
    blocks: tuple[Block, ...]

    def opening(self, at: int) -> int:
        """Where a span starts whose opening tag stood at `copy[at]`."""
        index = bisect_right(self.blocks, at, key=attrgetter("copy_end"))
        if index == len(self.blocks):
            return self.blocks[-1].end
        return self._within(self.blocks[index], at, closing=False)

    def closing(self, at: int) -> int:
        """Where a span ends whose closing tag stood at `copy[at]`."""
        index = bisect_left(self.blocks, at, key=attrgetter("copy_start"))
        return self._within(self.blocks[index - 1], at, closing=True) if index else self.blocks[0].start

    def _within(self, block: Block, at: int, closing: bool) -> int:
        if at <= block.copy_start or at >= block.copy_end:
            return block.start if at <= block.copy_start else block.end
        said, wrote = self.text[block.start : block.end], self.copy[block.copy_start : block.copy_end]
        at -= block.copy_start
        if said == wrote:
            return block.start + at
        if max(len(said), len(wrote)) > _MAX_RESPELT:
            return block.end if closing else block.start
        letter = at - closing  # the span's outermost
        edit = next(edit for edit in _edits(said, wrote) if edit.dest_start <= letter < edit.dest_end)
        at = min(edit.src_start + at - edit.dest_start, edit.src_end)
        for word in _WORD.finditer(said):
            if word.start() < at < word.end():
                return block.start + (word.end() if closing else word.start())
        return block.start + at

    def differences(self) -> Iterator[Repair]:
        edges = [Block(0, 0, 0, 0), *self.blocks, Block(len(self.text), len(self.text), len(self.copy), len(self.copy))]
        for before, block in pairwise(edges):
            said, wrote = self.text[before.end : block.start], self.copy[before.copy_end : block.copy_start]
            first, last = before is edges[0], block is edges[-1]
            if said.strip():
                yield _note("truncated" if last else "dropped", before.end, f"restored {_quoted(said)}")
            if wrote.strip():
                kind = "tail" if last else "preamble" if first else "added"
                yield _note(kind, before.end, f"left out {_quoted(wrote)}")
            if said != wrote and not (said + wrote).strip():
                yield _note("spacing", before.end, "restored the white space")
            said, wrote = self.text[block.start : block.end], self.copy[block.copy_start : block.copy_end]
            if said != wrote:
                yield _note("changed", block.start, f"restored {_quoted(said)} for {_quoted(wrote)}")


def align(text: str, copy: str) -> Alignment:
    said, wrote = list(_WORD.finditer(text)), list(_WORD.finditer(copy))
    pairs = match(*(tuple(word[0].casefold().translate(_PLAIN_QUOTES) for word in side) for side in (said, wrote)))
    blocks = []
    for (i, j), (a, b) in pairwise([(-1, -1), *pairs, (len(said), len(wrote))]):
        if a > i + 1 and b > j + 1:
            old, new = said[i + 1 : a], wrote[j + 1 : b]
            if pairs and i < 0:
                old, new = (words[::-1] for words in _changed_edge(old[::-1], new[::-1], wrote[b]))
            elif a == len(said):
                old, new = _changed_edge(old, new, wrote[max(j, 0)])
            if old and new:
                blocks.append(Block(old[0].start(), old[-1].end(), new[0].start(), new[-1].end()))
        if a < len(said):
            blocks.append(Block(*said[a].span(), *wrote[b].span()))
    return Alignment(text, copy, tuple(blocks))


_Found = list[re.Match[str]]


def _changed_edge(said: _Found, wrote: _Found, last_copied: re.Match[str]) -> tuple[_Found, _Found]:
    """Going outward from the copied words, those that stand for the source's. A colon or a new line ends them."""
    count = 0
    for inner, word in pairwise([last_copied, *wrote[: min(len(said) + 1, _MAX_EDGE_WORDS)]]):
        between = word.string[min(inner.end(), word.end()) : max(inner.start(), word.start())]
        if word[0] in ":`" or "\n" in between:
            break
        count += 1
    return said[:count], wrote[:count]


@lru_cache(maxsize=8)
def _edits(said: str, wrote: str) -> Opcodes:
    return Levenshtein.opcodes(said, wrote)


def _note(kind: str, at: int, detail: str) -> Repair:
    return Repair(kind=kind, fault="text", at=at, detail=detail)


def _quoted(words: str) -> str:
    words = words.strip()
    return repr(words if len(words) <= 60 else words[:59] + "…")
