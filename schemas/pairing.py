"""Decides which tag closes which, the surest pairs first."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from .marks import Mark
from .spans import ARGUMENTS, ENTITIES

Pair = tuple[Mark, Mark]

# Where the tags leave room for doubt, a span has at most so many characters, tags included.
_MAX_ENTITY = 80
_MAX_ARGUMENT = 1000


def pair(tagged: str, marks: list[Mark]) -> tuple[list[Pair], list[Mark]]:
    """Each opening tag with the tag that ends it, and the tags left over."""
    partners: dict[Mark, Mark] = {}
    taken: set[Mark] = set()

    def take(pairs: Iterator[Pair]) -> None:
        for opener, closer in pairs:
            if opener not in taken and closer not in taken:
                partners[opener] = closer
                taken.update((opener, closer))

    def free(among: list[Mark], labels: tuple[str, ...] | None = None) -> list[Mark]:
        return [mark for mark in among if mark not in taken and (labels is None or mark.label in labels)]

    take(_entities_closed_as_arguments(marks))
    for layer in (ENTITIES, ARGUMENTS):
        row = free(marks, layer)
        take(_past_early_closer(tagged, row))
        take(_neighbours(row, _matched))
        take(_mismatched(row, taken))
        take(_neighbours(row, lambda a, b: not a.closing and a.label == b.label and _ends_words(tagged, b)))
        for label in layer:
            take(_neighbours(free(row, (label,)), lambda a, b: _matched(a, b) and _in_reach(a, b)))
    # A closer of the other layer, or a tag whose name says nothing, still shows where the edge is.
    take(_neighbours(marks, lambda a, b: _faces(a, b) and bool(a.label or b.label) and _in_reach(a, b)))
    row = [mark for mark in marks if mark not in taken or mark.label in ARGUMENTS]
    take(_neighbours(row, lambda a, b: _faces(a, b) and (a.label or b.label) in ARGUMENTS))
    return list(partners.items()), free(marks)


def _neighbours(row: list[Mark], fit: Callable[[Mark, Mark], bool]) -> Iterator[Pair]:
    return (two for two in pairwise(row) if fit(*two))


def _faces(first: Mark, second: Mark) -> bool:
    return not first.closing and second.closing


def _matched(first: Mark, second: Mark) -> bool:
    return _faces(first, second) and first.label == second.label


def _in_reach(opener: Mark, closer: Mark) -> bool:
    longest = _MAX_ARGUMENT if (opener.label or closer.label) in ARGUMENTS else _MAX_ENTITY
    return closer.start - opener.end <= longest


def _ends_words(tagged: str, mark: Mark) -> bool:
    """A tag that touches the word before it and not the one after is a closer, with its slash or without."""
    return not tagged[mark.start - 1].isspace() and not tagged[mark.end : mark.end + 1].isalnum()


def _past_early_closer(tagged: str, row: list[Mark]) -> Iterator[Pair]:
    """Of two closers for one opener, the first counts unless it stands against the start of a word."""
    for opener, early, late in zip(row, row[1:], row[2:], strict=False):
        doubled = _matched(opener, early) and _matched(opener, late) and _in_reach(opener, late)
        if doubled and _ends_words(tagged, late) and not _ends_words(tagged, early):
            yield opener, late


def _mismatched(row: list[Mark], taken: set[Mark]) -> Iterator[Pair]:
    """`<claim>…</premise>`, unless either tag's own partner stands next to it."""
    for at, (opener, closer) in enumerate(pairwise(row)):
        if _faces(opener, closer) and _in_reach(opener, closer):
            rivals = [(other, _matched(other, closer)) for other in row[max(at - 1, 0) : at]]
            rivals += [(other, _matched(opener, other)) for other in row[at + 2 : at + 3]]
            if not any(fits and other not in taken for other, fits in rivals):
                yield opener, closer


def _entities_closed_as_arguments(marks: list[Mark]) -> Iterator[Pair]:
    """In `<claim>… <person>Ann</claim> …</claim>`, the claim has a closer to spare and the person has none."""
    closes_next: dict[bool, bool] = {}
    for opener, closer in reversed(list(pairwise(marks))):
        odd = _faces(opener, closer) and opener.label in ENTITIES and closer.label in ARGUMENTS
        if odd and closes_next.get(True) and not closes_next.get(False) and _in_reach(opener, closer):
            yield opener, closer
        elif closer.label:
            closes_next[closer.label in ARGUMENTS] = closer.closing
