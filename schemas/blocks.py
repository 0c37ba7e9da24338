"""Divides a text and a model's copy of it into stretches that stand for each other."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .matching import match

# Accents stay with their letter, and scripts without spaces go by the character.
_LETTERS = r"(?:[^\W\u3040-\u9fff]|[\u0300-\u036f])+"
WORD_PART = re.compile(rf"{_LETTERS}|\S")
# A spoken tag is one word, and so is a contraction.
_WORD = re.compile(rf"</?\w+>|{_LETTERS}(?:['’]{_LETTERS})*|\S")
_PLAIN = str.maketrans("“”–—", '""--', "'‘’")
_PAUSES = frozenset('.,;:?!"“”()-–—')
_MAX_EDGE_WORDS = 4  # changed words at either end; more than these are taken for a remark
_MAX_PARAPHRASE = 12  # words

_Found = list[re.Match[str]]


class Block(NamedTuple):
    """`text[start:end]`, which the model wrote as `copy[copy_start:copy_end]`."""

    start: int
    end: int
    copy_start: int
    copy_end: int


def find_blocks(text: str, copy: str) -> Iterator[Block]:
    """Each copied word, and each stretch of changed words. Dropped and added words are in none."""
    said, wrote = list(_WORD.finditer(text)), list(_WORD.finditer(copy))
    pairs = match(*(tuple(word[0].casefold().translate(_PLAIN) for word in side) for side in (said, wrote)))
    for (i, j), (a, b) in pairwise([(-1, -1), *pairs, (len(said), len(wrote))]):
        if a > i + 1 and b > j + 1:
            old, new = said[i + 1 : a], wrote[j + 1 : b]
            if pairs and i < 0:
                old, new = (words[::-1] for words in _changed_edge(old[::-1], new[::-1], wrote[b]))
            elif a == len(said) and (pairs or not _paraphrase(old, new)):
                old, new = _changed_edge(old, new, wrote[max(j, 0)])
            if new:
                yield _changed(old, new)
        if a < len(said):
            yield Block(*said[a].span(), *wrote[b].span())


def _paraphrase(said: _Found, wrote: _Found) -> bool:
    """With no words in common, only a short answer of about the right length can stand for the text."""
    shorter, longer = sorted((len(said), len(wrote)))
    return longer <= min(1.25 * shorter, _MAX_PARAPHRASE)


def _changed(said: _Found, wrote: _Found) -> Block:
    """Punctuation at either end that the copy lacks was dropped, and a span beside it must not take it in."""
    words = [word for word in said if word[0] not in _PAUSES] or said
    start = (said if wrote[0][0] in _PAUSES else words)[0].start()
    end = (said if wrote[-1][0] in _PAUSES else words)[-1].end()
    return Block(start, end, wrote[0].start(), wrote[-1].end())


def _changed_edge(said: _Found, wrote: _Found, last_copied: re.Match[str]) -> tuple[_Found, _Found]:
    """Going outward from the copied words, those that stand for the source's. A colon or a new line ends them."""
    if min(len(said), len(wrote)) > _MAX_EDGE_WORDS:
        # The two have parted for good, perhaps in the middle of a word.
        return (said[:1], wrote[:1]) if said[0][0].startswith(wrote[0][0]) else ([], [])
    count = 0
    for inner, word in pairwise([last_copied, *wrote[: min(len(said) + 1, _MAX_EDGE_WORDS)]]):
        between = word.string[min(inner.end(), word.end()) : max(inner.start(), word.start())]
        if word[0] in ":`" or "\n" in between:
            break
        count += 1
    return said[:count], wrote[:count]
