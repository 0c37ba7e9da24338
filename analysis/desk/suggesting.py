"""Why a sentence belongs in the queue: a word of the watchlist, or a claim that has been checked before."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ...schemas.brief import Brief, Check
from ..notes.terms import terms
from ..notes.things import usual_name
from .moving import WORDS

_PLURAL = re.compile(r"(?<=\w{3})(?:e?s|e)$")
_LONGEST_ABBREVIATION = 4
# Of a check's telling words, how many a sentence must have, and what share.
_LEAST_TERMS, _LEAST_SHARE = 3, 0.6
_MOST_CHECKS = 3


def _stems(words: Iterable[str]) -> list[str]:
    return [_PLURAL.sub("", word.casefold()).replace("y", "i") for word in words]


class Suggester:
    def __init__(self, brief: Brief) -> None:
        aliases = {name.casefold(): (it.name, *it.aliases) for it in brief.roster for name in (it.name, *it.aliases)}
        # By first word: the words, whether they must be in capitals, and the watchlist's entry.
        self._phrases: dict[str, list[tuple[list[str], bool, str]]] = defaultdict(list)
        for entry in brief.watchlist:
            usual = (usual_name(entry, label) for label in ("location", "organization"))
            for form in dict.fromkeys([entry, *usual, *aliases.get(entry.casefold(), ())]):
                if stems := _stems(WORDS.findall(form)):
                    capitals = form.isupper() and len(form) <= _LONGEST_ABBREVIATION  # `WHO` is not `who`
                    self._phrases[stems[0]].append((stems, capitals, entry))
        self._checks = [(check, terms(check.claim)) for check in dict.fromkeys(brief.checks)]
        self._uses: dict[str, list[int]] = defaultdict(list)
        for number, (_, telling) in enumerate(self._checks):
            for term in telling:
                self._uses[term].append(number)

    def watched(self, texts: Iterable[str]) -> tuple[str, ...]:
        """The entries that any of them holds, in any letter case, and singular or plural."""
        return tuple(dict.fromkeys(entry for text in texts for entry in self._entries(text))) if self._phrases else ()

    def _entries(self, text: str) -> Iterator[str]:
        words = WORDS.findall(text)
        stems = _stems(words)
        for at, stem in enumerate(stems):
            for phrase, capitals, entry in self._phrases.get(stem, ()):
                if stems[at : at + len(phrase)] == phrase and (not capitals or words[at].removesuffix("s").isupper()):
                    yield entry

    def checks(self, text: str) -> tuple[Check, ...]:
        """The nearest first. A denial, or another figure, is of as much use to a checker as the same claim."""
        shared = Counter(number for term in terms(text) for number in self._uses.get(term, ())) if self._checks else {}
        near = []
        for number, count in shared.items():
            size = len(self._checks[number][1])
            if count >= max(min(_LEAST_TERMS, size), 2, _LEAST_SHARE * size):
                near.append((-count / size, number))
        return tuple(self._checks[number][0] for _, number in sorted(near)[:_MOST_CHECKS])
