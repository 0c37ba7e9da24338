"""Guesses the other edge of a span that has only one tag."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property

from .sentences import sentence_starts
from .spans import ARGUMENTS, ENTITIES, Span

_REACH = 80  # characters; no guessed entity is longer
_NAME_WORD = r"(?:(?:Mrs?|Ms|Dr|St|Sen|Gov|Gen)\.|(?:[A-Z]\.)+|[^\W_a-z]\w*(?:(?:-|['’](?=[A-Z]))\w+)*)"
_NAME = rf"{_NAME_WORD}(?: (?:(?:of|of the|on|for|de|bin|van|von) )?(?!I\b){_NAME_WORD})*"
_PERIOD = r"(?:[\w-]+ ){0,3}?(?:year|month|week|day|decade|centur(?:y|ie)|night)s?\b(?: ago\b)?"
_TITLE = r"(?i:(?:(?:vice|prime|former|attorney)[ -])?(?:president|senator|governor|minister|general)s?\b)"
_SHAPES = {"date": rf"{_PERIOD}|{_NAME}", "role": rf"{_TITLE}(?: of the {_NAME})?|{_NAME}"}
CONNECTIVES = r"(?i:(?:and|but|so|because|now|well|yes|no|or|since|therefore|also|first of all)\b[, ]+)*"
_TRAILING = re.compile(r"(?:[\s,;:-]|\b(?:and|but|so|because|or|since|therefore)\b)+\Z", re.IGNORECASE)


class Edges:
    """What the text, and the spans that do have both tags, say about likely edges."""

    def __init__(self, text: str, whole: list[Span]) -> None:
        self._text = text
        self._names: dict[str, set[str]] = defaultdict(set)
        for span in whole:
            if span.label in ENTITIES:
                self._names[span.label].add(text[span.start : span.end].strip())
        stops = [text[span.end - 1] in ".?!" for span in whole if span.label in ARGUMENTS]
        stopless = [text[span.end : span.end + 1] in (".", "?", "!") for span in whole if span.label in ARGUMENTS]
        self._with_stops = sum(stops) > sum(stopless)

    @cached_property
    def _sentences(self) -> list[int]:
        return [0, *sentence_starts(self._text), len(self._text)]

    def end(self, label: str, start: int, limit: int) -> int:
        """The end, at most `limit`, of a span that was not closed. `start` itself if there is no span."""
        if label in ARGUMENTS:
            stop = self._sentences[bisect_right(self._sentences, start, hi=len(self._sentences) - 1)]
            words = self._text[start : min(stop, limit)].rstrip()
            if limit < stop and (trailing := _TRAILING.search(words, max(len(words) - _REACH, 0))):
                words = words[: trailing.start()]
            return start + len(words if self._with_stops else words.rstrip(".?!"))
        words = self._text[start : min(limit, start + _REACH)]
        known = [word.end() for word in re.finditer(r"\w+\.?\b|\.", words) if words[: word.end()] in self._names[label]]
        found = re.match(rf"(?:the )?(?:{_SHAPES.get(label, _NAME)})", words)
        return start + max(known or [found.end() if found else _common_noun(label, words)])

    def start(self, label: str, end: int, limit: int) -> int:
        """The start, at least `limit`, of a span that was not opened. `end` itself if the closer looks like noise."""
        if label in ARGUMENTS:
            start = max(limit, self._sentences[max(bisect_left(self._sentences, end) - 1, 0)])
            words = self._text[start:end]
            lead = re.match(rf"[\s.,;:?!-]*{CONNECTIVES}", words)
            start += lead.end() if lead else 0
            runs_on = re.match(r" ?(?!(?:and|but|because|so)\b)\w", self._text[end : end + 10])
            ends_clause = not words[-1:].isalnum() or not runs_on
            return start if ends_clause and " " in self._text[start:end] else end
        start = max(limit, end - _REACH)
        words = self._text[start:end]
        known = [word.start() for word in re.finditer(r"\w+", words) if words[word.start() :] in self._names[label]]
        found = re.search(rf"\b(?!(?:The|And|But|In|Now|So|I)\b)(?:{_SHAPES.get(label, _NAME)})\Z", words)
        return start + min(known or [found.start() if found else len(words)])


def _common_noun(label: str, words: str) -> int:
    """The length of an entity in lower case. No entity is a word such as `that`: a tag before one is noise."""
    from spacy.lang.en.stop_words import STOP_WORDS  # importing spaCy takes a second

    found = re.match(r"(?:the )?\W?(\w+)(?: (\w+))?", words)
    if not found or found[1] in STOP_WORDS:
        return 0
    compound = label in ("law", "organization", "event") and found[2] and found[2] not in STOP_WORDS
    return found.end(2 if compound else 1)
