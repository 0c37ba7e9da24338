"""Lays a desk's own names over an engine's entities."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from ..schemas.settling import settle
from ..schemas.spans import WORD, Annotation, Span
from ..schemas.speech import Speech
from .casing import lowered, readable_case
from .tagger import Prepared, Tagger

_ALIKE = str.maketrans("’‘ʼ‐‑–", "'''---")
_OPENS_SENTENCE = re.compile(r"(?:^|(?<!Mr)(?<!Ms)(?<!Mrs)(?<!Dr)[.?!:\"“])\W*$")
_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")


def name_key(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(lowered(name.translate(_ALIKE))))


class Names:
    """`ordinary` says whether a word in lower case is also an everyday one, as `reform` and `who` are."""

    def __init__(self, labels: Mapping[str, str], ordinary: Callable[[str], bool]) -> None:
        self._ordinary = ordinary
        self._names = {
            name_key(unicodedata.normalize(form, name)): (name, label)
            for name, label in labels.items()
            for form in _FORMS
        }
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key in self._names:
            self._lengths[key[0]].add(len(key))

    def over(self, text: str, found: Annotation) -> Annotation:
        """A listed name replaces the entities that it touches, unless one of them is a longer name around it."""
        theirs, listed, replaced = found.entities, [], set[int]()
        ends, cased = [span.end for span in theirs], readable_case(text) != lowered(text)
        for span, ambiguous in self._matches(text):
            first = last = bisect_right(ends, span.start)
            while last < len(theirs) and theirs[last].start < span.end:
                last += 1
            if last > first and theirs[first].holds(span) and not span.holds(theirs[first]):
                continue
            if last > first or not ambiguous or (cased and _capitalised_as_a_name(text, span)):
                listed.append(span)
                replaced.update(range(first, last))
        if not listed:
            return found
        entities = (*listed, *(span for index, span in enumerate(theirs) if index not in replaced))
        settled = settle(text, Annotation(arguments=found.arguments, entities=entities))
        return settled.model_copy(update={"repairs": found.repairs})

    def _matches(self, text: str) -> Iterator[tuple[Span, bool]]:
        """The first and longest of any that overlap, and whether it might be an everyday word instead."""
        places = list(WORD.finditer(lowered(text.translate(_ALIKE))))
        words, at = [place[0] for place in places], 0
        while at < len(words):
            keys = (tuple(words[at : at + length]) for length in self._lengths.get(words[at], ()))
            if key := max((key for key in keys if key in self._names), key=len, default=()):
                name, label = self._names[key]
                span = Span(start=places[at].start(), end=places[at + len(key) - 1].end(), label=label, confidence=1)
                yield span, len(key) == 1 and name != lowered(name) and self._ordinary(key[0])
            at += len(key) or 1


def _capitalised_as_a_name(text: str, span: Span) -> bool:
    word = text[span.start : span.end]
    opens = _OPENS_SENTENCE.search(text[max(span.start - 12, 0) : span.start])
    return word[1:] != lowered(word[1:]) or (word[0].isupper() and not opens)


class WithNames:
    def __init__(self, tagger: Tagger, names: Names) -> None:
        self.name, self.device = tagger.name, tagger.device
        self._tagger, self._names = tagger, names

    def close(self) -> None:
        self._tagger.close()

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        return map(self._names.over, (turn.text for turn in turns), self._tagger.tag(turns), strict=True)

    def prepare(self, turn: Speech) -> Prepared:
        inputs, read = self._tagger.prepare(turn)
        return Prepared(inputs, lambda outputs: self._names.over(turn.text, read(outputs)))
