"""A person's name in its parts, and whether two names can be one person's."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .things import folded

# Each line: m or f, and the forms of one given name.
_GIVEN_NAMES = Path(__file__).with_name("given_names.txt")
_SEXES = dict.fromkeys(["mr", "sir", "lord", "congressman", "chairman", "king", "prince"], "m")
_SEXES |= dict.fromkeys(
    ["mrs", "ms", "miss", "madam", "madame", "dame", "lady", "baroness", "congresswoman", "queen"], "f"
)
_SHORT = {"sen": "senator", "gov": "governor", "pres": "president", "rep": "congressman", "sec": "secretary"}
# Nobody holds two of these at once.
_OFFICE = re.compile(r"vice president|prime minister|first lady|(president|senator|governor|secretary|mayor|congress)")
_TITLE = re.compile(
    r"""(?:the|former|late|vice|prime|first(?=\ lady)|deputy|attorney|chief|right|hon|honou?rable|mr|mrs|ms|miss|mx|dr
    |sir|dame|lord|lady|baroness|madame?|king(?=\ )|queen|prince|pope|president|senator|governor|mayor|chancellor
    |(?:foreign\ |home\ |defen[cs]e\ |treasury\ )?(?:secretary|minister)(?:\ (?:of|for)\ (?:the\ )?\w+)?|premier
    |congress(?:wo)?man|representative|speaker|chair(?:(?:wo)?man)?|council(?:l?or|man|woman|\ member)|ambassador
    |justice|judge|general|admiral|colonel|captain|sergeant|professor|prof|doctor|reverend|rev|commissioner
    |director|leader)s?(?:\ |$)""",
    re.VERBOSE,
)
_GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr", "ii": "ii", "iii": "iii"}
_PARTICLES = {"bin", "al", "van", "von", "de", "der", "la", "le", "du"}


@cache
def _given_names() -> dict[str, set[tuple[str, str]]]:
    """For each form, the sex and the first form of every name that it can stand for."""
    names = defaultdict(set)
    for sex, *forms in map(str.split, _GIVEN_NAMES.read_text("ascii").lower().splitlines()):
        for form in forms:
            names[form].add((sex, forms[0]))
    return dict(names)


@dataclass(frozen=True)
class Name:
    """A part that was not said is empty. `alone` is a single word with no title: a given name or a surname."""

    office: str = ""
    sex: str = ""
    given: str = ""
    middle: str = ""
    surname: str = ""
    generation: str = ""
    alone: str = ""

    def clashes(self, other: Name) -> bool:
        """Whether they must be two people. A title counts only until given names settle it, as people change office."""
        named = bool(self.given and other.given)
        parts = ("surname", "sex", "middle", "generation", *(() if named else ("office",)))
        differ = any(getattr(self, part) and getattr(other, part) not in ("", getattr(self, part)) for part in parts)
        return differ or (named and not same_given(self.given, other.given))

    def with_parts_of(self, other: Name) -> Name:
        return Name(**{part: known or getattr(other, part) for part, known in vars(self).items()})


def same_given(first: str, second: str) -> bool:
    """An initial is the same as any name that it begins."""
    known = _given_names()
    initial = min(len(first), len(second)) == 1 and first[0] == second[0]
    return first == second or initial or bool(known.get(first, set()) & known.get(second, set()))


def parsed(text: str) -> Name:
    rest = " ".join(_SHORT.get(word, word) for word in folded(text.replace(".", " ")).split())
    titles = ""
    while title := _TITLE.match(rest):
        titles, rest = titles + title[0], rest[title.end() :]
    words = rest.split()
    generation = _GENERATIONS[words.pop()] if len(words) > 1 and words[-1] in _GENERATIONS else ""
    while len(words) > 1 and words[-2] in _PARTICLES and (len(words) > 2 or words[0] != "al"):
        words[-2:] = [" ".join(words[-2:])]
    office = found[0] if "former" not in titles and (found := _OFFICE.search(titles)) else ""
    sexes = {_SEXES[word] for word in titles.split() if word in _SEXES}
    if len(words) == 1 and " " not in words[0] and titles.strip() in ("", "the", "sir", "dame"):
        return Name(alone=words[0], generation=generation)
    given = words[0] if len(words) > 1 else ""
    sexes = sexes or {sex for sex, _ in _given_names().get(given, ())}
    middle = "".join(word[0] for word in words[1:-1])
    return Name(office, sexes.pop() if len(sexes) == 1 else "", given, middle, "".join(words[-1:]), generation)
