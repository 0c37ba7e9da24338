"""Sentences, and pieces of a long text cut at their ends."""

import re
import sys
import threading
from bisect import bisect_left, bisect_right
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

_SPACE = re.compile(r"\s")
# The end of one memory zone would free the words of another thread's.
_IN_USE = threading.Lock()


def keep_torch_out() -> None:
    """spaCy imports torch if it can, which takes seconds and hundreds of megabytes. For a process that is all ours."""
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]


@cache
def _splitter() -> Language:
    import spacy  # takes a second, which most commands never need to spend

    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    splitter.max_length = 2**31  # the default guards a parser's memory, and there is no parser here
    return splitter


def sentence_starts(text: str) -> list[int]:
    """The offset of each sentence but the first. Each follows white space, so no word is split."""
    starts = []
    with _IN_USE, _splitter().memory_zone():  # or spaCy keeps every word that it has seen
        for sentence in list(_splitter()(text).sents)[1:]:
            at = next((token.idx for token in sentence if not token.is_space), len(text))
            # The sentencizer leaves an opening quotation mark with the sentence before.
            while at > 0 and text[at - 1] in "\"'“‘([":
                at -= 1
            if 0 < at < len(text) and text[at - 1].isspace():
                starts.append(at)
    return starts


def pieces(text: str, limit: int) -> list[tuple[int, int]]:
    """`text` as (start, end) pieces of like size, each at most `limit` long, without the space between them.

    Cuts fall at sentence ends, else at spaces, else anywhere.
    """
    if len(text) <= limit:
        return [(0, len(text))]
    starts = sentence_starts(text)
    found, at = [], 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        left = len(text) - at
        cut = len(text)
        if left > limit:
            ideal = at + left // -(-left // limit)
            near = starts[bisect_right(starts, (at + ideal) // 2) : bisect_left(starts, at + limit + 1)]
            near = near or [space.start() for space in _SPACE.finditer(text, at + 1, at + limit + 1)]
            cut = min(near, key=lambda start: abs(start - ideal), default=ideal)
        found.append((at, at + len(text[at:cut].rstrip())))
        at = cut
    return found
