"""Broadcast captions come in capitals, which the models never saw. They are shown ordinary case instead."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

_WORD = re.compile(r"(?P<opening>(?:^|[.?!] )\W*)?(?P<apostrophe>(?<=\w)['’])?(?P<word>[^\W\d_]+)")


def in_capitals(text: str) -> bool:
    """Allows for the small letters in `McCAIN` and `1980s`."""
    return sum(map(str.isupper, text)) > max(4 * sum(map(str.islower, text)), 1)


class Casing:
    """A BPE vocabulary numbers its tokens roughly by frequency, so it knows `Ohio` from `ohio` and `NATO` from `Nato`."""

    def __init__(self, tokenize: Callable[[bytes], list[int]]) -> None:
        self._tokenize = tokenize
        self._usual = lru_cache(maxsize=50_000)(self._likeliest)

    def ordinary(self, text: str) -> str:
        """`text` with the same offsets. Any that is not in capitals is left as it is."""
        return _WORD.sub(self._recased, text) if in_capitals(text) else text

    def _recased(self, found: re.Match[str]) -> str:
        word = found["word"]
        recased = word.lower() if found["apostrophe"] and len(word) <= 2 else self._usual(word)
        if found["opening"] is not None:
            recased = word[0] + recased[1:]
        # A few letters, such as İ, grow in lower case.
        return found[0][: -len(word)] + (recased if len(recased) == len(word) else word)

    def _likeliest(self, word: str) -> str:
        def rarity(spelling: str) -> float:
            return sum(math.log(token + 1) for token in self._tokenize(f" {spelling}".encode()))

        return min((word.lower(), word.capitalize(), word), key=rarity)
