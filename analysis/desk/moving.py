"""Where a stretch of one text stands in another version of it."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from ...schemas.actions import Place
from ...schemas.matching import match

Stretch = tuple[int, int]

# Without the marks, which are what captions and transcripts disagree about most.
WORDS = re.compile(r"\w+")
_MARKS = re.compile(r"[^\w\s]*")


def words_in(text: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in WORDS.findall(text))


def overlap(one: Stretch, other: Stretch) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)


class Move:
    """Equal words go to each other, and the words between them share what stands there in the new text."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new
        self._from, self._to = ([word.span() for word in WORDS.finditer(text)] for text in (old, new))
        pairs = match(words_in(old), words_in(new))
        # The offsets of each word that both have.
        self.kept = [(self._from[i][0], self._to[j][0]) for i, j in pairs]
        # For each old word, the first new word and the one after the last.
        self._images: list[Stretch] = []
        for (i, j), (a, b) in pairwise([(-1, -1), *pairs, (len(self._from), len(self._to))]):
            had, has = a - i - 1, b - j - 1
            self._images += ((j + 1 + at * has // had, j + 1 - (-(at + 1) * has // had)) for at in range(had))
            self._images.append((b, b + 1))

    def stretch(self, start: int, end: int) -> Stretch | None:
        """None if nothing stands where its words did. Marks at its edges, as in `$5` or `40%`, go with it."""
        if self._old == self._new:
            return start, end
        first, after = self._first_word(start), bisect_left(self._from, end, key=lambda word: word[0])
        if first >= after or self._images[first][0] >= self._images[after - 1][1]:
            return None
        begins, ends = self._to[self._images[first][0]][0], self._to[self._images[after - 1][1] - 1][1]
        before = self._marks_before(begins, self._from[first][0] - start)
        marks = _MARKS.match(self._new, ends, ends + max(end - self._from[after - 1][1], 0))
        return before, marks.end() if marks else ends

    def offset(self, at: int) -> int:
        """Where the words from there on begin."""
        if self._old == self._new:
            return at
        word = self._images[self._first_word(at)][0]
        if word >= len(self._to):
            return len(self._new)
        begins = self._to[word][0]
        opening = self._marks_before(begins, begins)
        return opening if opening == 0 or self._new[opening - 1].isspace() else begins

    def _first_word(self, at: int) -> int:
        return bisect_right(self._from, at, key=lambda word: word[1])

    def _marks_before(self, at: int, most: int) -> int:
        while most > 0 < at and _MARKS.fullmatch(self._new[at - 1]):
            at, most = at - 1, most - 1
        return at


move = lru_cache(maxsize=32)(Move)


def placed(place: Place, text: str) -> Stretch | None:
    return move(place.seen, text).stretch(place.start, place.end)


def unchanged(place: Place, text: str) -> Stretch | None:
    """Where the very same characters stand now, if they do."""
    for block in Levenshtein.opcodes(place.seen, text, score_hint=16).as_matching_blocks():
        if block.a <= place.start and place.end <= block.a + block.size:
            return place.start + block.b - block.a, place.end + block.b - block.a
    return None
