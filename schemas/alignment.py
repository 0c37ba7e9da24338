"""Where each offset of a model's copy falls in the source text, and how the two differ."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from rapidfuzz.distance import Levenshtein, Opcodes

from .blocks import WORD_PART, Block, find_blocks
from .spans import Repair

_MAX_RESPELT = 2000  # characters


@dataclass(frozen=True)
class Alignment:
    text: str
    copy: str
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

    def dropped(self, at: int) -> tuple[int, int]:
        """The stretch of the text between the words that were copied just before and just after `copy[at]`."""
        start, end = self.closing(at), self.opening(at)
        if self.blocks[0].copy_start >= at:
            start = 0
        if self.blocks[-1].copy_end <= at:
            end = len(self.text)
        return start, max(start, end)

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
        for word in WORD_PART.finditer(said):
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
    return Alignment(text, copy, tuple(find_blocks(text, copy)))


@lru_cache(maxsize=8)
def _edits(said: str, wrote: str) -> Opcodes:
    return Levenshtein.opcodes(said, wrote)


def _note(kind: str, at: int, detail: str) -> Repair:
    return Repair(kind=kind, fault="text", at=at, detail=detail)


def _quoted(words: str) -> str:
    words = words.strip()
    return repr(words if len(words) <= 60 else words[:59] + "…")
