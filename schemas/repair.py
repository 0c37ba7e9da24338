"""Recovers the spans from a model's tagged copy of a text, however damaged. The text itself never changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from .alignment import Alignment, align
from .marks import Mark, find_marks, without
from .recovery import recover
from .settling import settle
from .spans import Annotation
from .tags import read_exactly

__all__ = ["repair", "settle"]

_NEARLY_ALL = 0.7


def repair(text: str, tagged: str) -> Annotation:
    """A valid annotation of `text`, with a `Repair` for each change. Valid input needs none."""
    return settle(text, read_exactly(tagged, text) or _salvage(text, tagged))


def _salvage(text: str, tagged: str) -> Annotation:
    marks = list(_unspoken(text, tagged, find_marks(tagged)))
    copy, places = without(tagged, marks)
    alignment = _tagged_copy(text, copy, places)
    found = recover(tagged, dict(zip(marks, places, strict=True)), alignment)
    repairs = sorted([*alignment.differences(), *found.repairs], key=lambda change: change.at)
    return found.model_copy(update={"repairs": tuple(repairs)})


def _unspoken(text: str, tagged: str, marks: list[Mark]) -> Iterator[Mark]:
    """The marks that are not speech. One is speech if the source has the same characters at the same place."""
    spoken = {written for written in {mark.written for mark in marks} if written in text}
    if not spoken:
        yield from marks
        return
    alignment = align(text, without(tagged, [mark for mark in marks if mark.written not in spoken])[0])
    removed = 0
    for mark in marks:
        if mark.written not in spoken:
            removed += mark.end - mark.start
        elif alignment.blocks:
            at = mark.start - removed
            if text[alignment.opening(at) : alignment.closing(at + len(mark.written))] == mark.written:
                continue
        yield mark


def _tagged_copy(text: str, copy: str, places: list[int]) -> Alignment:
    """A model may quote its input before it answers. A second copy counts if it is fuller, or alone has tags."""
    first = align(text, copy)
    if not first.blocks:
        return first
    start, end = first.blocks[0].copy_start, first.blocks[-1].copy_end
    if bisect_right(places, end) == len(places):
        return first
    has_tags = bisect_right(places, end) > bisect_left(places, start)
    second = Alignment(text, copy, align(text, " " * end + copy[end:]).blocks)
    return second if _copied(second) > (1 if has_tags else _NEARLY_ALL) * _copied(first) else first


def _copied(alignment: Alignment) -> int:
    text, copy = alignment.text, alignment.copy
    return sum(text[block.start : block.end] == copy[block.copy_start : block.copy_end] for block in alignment.blocks)
