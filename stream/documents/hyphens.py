"""Whether a hyphen at a line's end belongs to its word. The document's other words are the dictionary."""

import re
from collections.abc import Sequence
from itertools import pairwise

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_PREFIX = re.compile(r"all|anti|cross|full|high|long|low|non|self|short|sous|well|(?:twen|thir|for|fif|six|seven)ty")
_SUFFIX = re.compile(r"(?:[st]ion(?:al)?|ment(?:al)?|ing|[ae]nce|i?ty|ble|ties|tive|ture|ly|té|ique)s?")


def is_cut(text: str) -> bool:
    return text[-1] in "-\u2010\u00ad" and text[-2:-1].isalnum()


class Hyphens:
    def __init__(self, lines: Sequence[str]) -> None:
        self._words: set[str] = set()
        for before, line in zip([" ", *lines], lines, strict=False):
            self._words.update(_WORD.findall(line.lower())[is_cut(before) : -1 if is_cut(line) else None])
        cuts = [_halves(line, following) for line, following in pairwise(lines) if is_cut(line)]
        # Word processors by default break a line only at a hyphen that is already there, which is seldom.
        self._hyphenated = len(cuts) > len(lines) / 25 or any(head + tail in self._words for head, tail in cuts)

    def join(self, lines: Sequence[str]) -> str:
        parts = (
            line[:-1] + self._kept(line, following) if is_cut(line) else f"{line} "
            for line, following in pairwise(lines)
        )
        return ("".join(parts) + lines[-1]).replace("\u00ad", "")

    def _kept(self, line: str, following: str) -> str:
        head, tail = _halves(line, following)
        if line.endswith("\u00ad") or head + tail in self._words:
            return ""
        if not head or not tail or f"{head}-{tail}" in self._words or following[0].isupper() > line[-2].isupper():
            return "-"
        if tail in ("and", "or", "et", "ou"):
            return "- "
        if _SUFFIX.fullmatch(tail):
            return ""
        known = _PREFIX.fullmatch(head) or any(len(half) > 4 and half in self._words for half in (head, tail))
        return "-" if known or not self._hyphenated else ""


def _halves(line: str, following: str) -> tuple[str, str]:
    """Both empty where the hyphen does not stand between letters."""
    heads, tail = _WORD.findall(line[-40:-1].lower()), _WORD.match(following.lower())
    return (heads[-1], tail[0]) if heads and tail and line[-2].isalpha() else ("", "")
