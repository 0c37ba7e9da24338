"""Which labels are one person: `MR. SHADEL` and `BILL SHADEL, MODERATOR`, but not two who share a surname."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from .labels import PARTICLES, bare

_SEXES = dict.fromkeys(["mr", "sir", "lord"], "m") | dict.fromkeys(["mrs", "ms", "miss", "madam", "dame", "lady"], "f")
_SHORT = {"sen": "senator", "gov": "governor", "rep": "representative", "pres": "president", "sec": "secretary"}
_OFFICES = {*_SHORT.values(), "vice", "mayor", "judge", "justice", "minister", "prime", "councillor", "general"}
_COURTESIES = {"the", "former", "fmr", "hon", "rt", "dr", "prof", "professor", "rev", "moderator", "chairman", "mp"}
_GENERATIONS = {"jr", "sr", "ii", "iii"}
_NOT_SURNAMES = {"speaker", "member", "members", "male", "female", "man", "woman", "voice", "question", "guest", "host"}
_ROLE = re.compile(r"\b(moderator|host|anchor|correspondent|candidate|chair\w*|news|panel\w+|jr|sr)\b", re.IGNORECASE)
_DELIVERY = re.compile(
    r"\s*[(\[](voice[- ]?over|(on|off)[- ]\w+|via \w+|through \w+|cont\S*|v\.?o\.?|to [^)\]]+)[)\]]", re.IGNORECASE
)
# Comparing namesakes takes cubic time, and beyond this many a surname says nothing anyway.
_MOST_NAMESAKES = 20


@dataclass(frozen=True)
class _Name:
    label: str
    surname: str
    given: tuple[str, ...]
    sex: str
    office: str
    generation: str
    aside: str


def identities(labels: Sequence[str]) -> dict[str, str]:
    """The one name for each label. `labels` are in order of speaking."""
    spellings: dict[str, str] = {}
    plain = {label: _DELIVERY.sub("", label).strip() or label for label in dict.fromkeys(labels)}
    spelt = {label: spellings.setdefault(_folded(name) or name, name) for label, name in plain.items()}
    order = [label for label, _ in groupby(spelt[label] for label in labels)]
    answering = {frozenset((a, b)) for a, b, c in zip(order, order[1:], order[2:], strict=False) if a == c}
    families = defaultdict(list)
    for name in filter(None, map(_parse, spellings.values())):
        families[name.surname].append(name)
    merged: dict[str, str] = {}
    for family in families.values():
        if len(family) <= _MOST_NAMESAKES:
            merged |= _merge(family, answering)
    return {label: merged.get(name, name) for label, name in spelt.items()}


def _merge(family: list[_Name], answering: set[frozenset[str]]) -> dict[str, str]:
    """A label that fits two different people, or that answers the other label, stays a speaker of its own."""

    def agree(one: _Name, other: _Name) -> bool:
        return _could_be_one(one, other) and frozenset((one.label, other.label)) not in answering

    fits = {name: [other for other in family if agree(name, other)] for name in family}
    clear = [name for name in family if all(agree(*pair) for pair in combinations(fits[name], 2))]
    merged = {}
    for name in clear:
        group = [other for other in fits[name] if other in clear]
        if len(group) > 1:
            fullest = max(group, key=lambda other: len(other.given)).label
            unique = len(group) == len(family) and " " in bare(fullest)
            merged[name.label] = bare(fullest) if unique else fullest
    return merged


def _could_be_one(one: _Name, other: _Name) -> bool:
    def differ(a: str, b: str) -> bool:
        return bool(a and b and a != b)

    if differ(one.sex, other.sex) or differ(one.generation, other.generation) or differ(one.aside, other.aside):
        return False
    if not (one.given and other.given):
        return not differ(one.office, other.office)
    middles = len(one.given) == len(other.given) or 1 in (len(one.given), len(other.given))
    spelt_alike = all(a == b or a == b[0] or a[0] == b for a, b in zip(one.given, other.given, strict=False))
    return middles and spelt_alike and one.generation == other.generation


def _parse(label: str) -> _Name | None:
    words = [_SHORT.get(word, word) for word in _folded(bare(label)).split()]
    after_comma = re.split(r"[(\[]", label)[0].partition(",")[2]
    if len(words) == 1 and not _ROLE.search(after_comma):  # `Okafor, Tom`
        words = _folded(after_comma).split() + words
    names = [word for word in words if not any(word in kind for kind in (_SEXES, _OFFICES, _COURTESIES, _GENERATIONS))]
    if not names or not re.fullmatch(r"[^\W\d_][\D]+", names[-1]) or names[-1] in _NOT_SURNAMES:
        return None
    aside = re.search(r"\(([^()]*)\)", label)
    return _Name(
        label,
        surname=names[-1],
        given=tuple(word for word in names[:-1] if word not in PARTICLES - {"al"}),
        sex=next((_SEXES[word] for word in words if word in _SEXES), ""),
        office=" ".join(word for word in words if word in _OFFICES),
        generation=next((word for word in _folded(label).replace(",", " ").split() if word in _GENERATIONS), ""),
        aside=_folded(aside[1]) if aside else "",
    )


def _folded(label: str) -> str:
    """Without case, accents or full stops."""
    letters = unicodedata.normalize("NFKD", label.casefold().replace("’", "'").replace(".", " "))
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())
