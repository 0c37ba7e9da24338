"""What there is to check in a sentence. It is never a view on whether the sentence is true."""

import math
import re
from collections.abc import Sequence

from ...schemas.spans import Span

_SMALL = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_LARGE = r"(?:hundred|thousand|million|billion|trillion|dozen)s?"
_NUMBER = rf"(?:[$£€]\s?)?(?:\d[\d,.]*\d|\d)(?:st|nd|rd|th|[km]|bn)?|{_SMALL}|{_TENS}|{_LARGE}"
_PART = r"(?:a|one|two|three)[ -](?:thirds?|quarters?|fifths?|tenths?)|half"
_ONE_IN = rf"one(?= (?:\w+ )?(?:in|out of) (?:\d|{_SMALL}|{_TENS}))"
_UNIT = r"%|[ -]?(?:per ?cent|dollars?|pounds?|euros?|cents?)\b"
_SAYS = (
    r"(?:\w+ly |has |have |had |just )?(?:says?|said|found|finds|estimate[sd]?|report(?:s|ed)|show(?:s|ed|n)|told"
    r"|warn(?:s|ed)|concluded?|wrote|stated|admitted|confirm(?:s|ed)|predict(?:s|ed)|calculate[sd])\b"
)
_STUDY = r"(?:stud(?:y|ies)|reports?|surveys?|polls?|analysis|audit|figures|data|statistics|research|estimates?)"
_PATTERNS = {
    "figure": rf"(?<![\w/-])(?:{_PART}|{_ONE_IN}|one(?={_UNIT}| {_LARGE})|{_NUMBER})"
    rf"(?:[ -](?:and )?(?:{_NUMBER}))*(?![\w/]|[.,]\d)(?:{_UNIT})?",
    "date": r"\b(?:(?:last|this|past) (?:year|month|week|decade|spring|summer|fall|autumn|winter)|yesterday"
    r"|(?:\w+ )?(?:years?|months?|weeks?|decades?) ago)\b",
    "comparison": r"\b(?:(?:more|less|fewer|worse|(?!rather|other)\w{2,}er)(?: \w+){0,4}? than"
    r"(?! (?:[$£€]|\d|a million))"
    r"|(?:twice|times|half) as \w+|doubled?|tripled?|halved|quadrupled|record (?:high|low|number)s?"
    r"|(?:high|low|larg|bigg|small|fast|slow|long|strong|weak|great|poor|rich|saf|deep|cheap)est"
    r"|the (?:worst|most|least)"
    r"|rank(?:s|ed)? (?:first|last|second|third|\d+\w*)|first time|in history|than ever"
    r"|(?:gone|went) (?:up|down)|increased|decreased|declined|risen|fallen)\b",
}
_COMPILED = {label: re.compile(pattern, re.IGNORECASE) for label, pattern in _PATTERNS.items()}
_BEFORE_SOURCE = re.compile(rf"(?:according to|{_STUDY} (?:by|from)) (?:\w+ ){{0,2}}$", re.IGNORECASE)
_AFTER_SOURCE = re.compile(rf"(?:['’]s(?: own)? {_STUDY}| {_STUDY}|(?:,[^,]{{1,60}},)? {_SAYS})", re.IGNORECASE)
# The clock and the order of business are figures too, and nobody checks them.
_PROCEDURE = re.compile(
    r"[ -]?(?:more )?(?:minutes?|seconds?|things|points|questions?|reasons|words|candidates)\b", re.I
)
_NOT_A_STATEMENT = re.compile(r"\?\W*$|\b(?:thank you|good evening|welcome to)\b", re.IGNORECASE)
_INTENTION = re.compile(r"\b(?:(?:i|we)(?: will| would| want| propose|['’]ll|['’]d)|should|must|going to)\b", re.I)
_WEIGHTS = {"figure": 0.45, "comparison": 0.35, "source": 0.35, "date": 0.2}
_EXACT = re.compile(rf"\d\d|[$£€]|{_UNIT}|{_LARGE}", re.IGNORECASE)


def reasons(text: str, start: int, end: int, entities: Sequence[Span]) -> list[Span]:
    """In order, and apart. `entities` are those of the sentence `text[start:end]`."""
    found = [Span(start=it.start, end=it.end, label="date") for it in entities if it.label == "date"]
    for entity in (it for it in entities if it.label in ("person", "organization", "role")):
        before = _BEFORE_SOURCE.search(text, max(entity.start - 60, start), entity.start)
        if before or (entity.label != "role" and _AFTER_SOURCE.match(text, entity.end, end)):
            found.append(Span(start=entity.start, end=entity.end, label="source"))
    for label in ("date", "figure", "comparison"):
        for match in _COMPILED[label].finditer(text, start, end):
            taken = any(span.start < match.end() and match.start() < span.end for span in found)
            named = any(span.start <= match.start() < span.end for span in entities)
            if not (taken and label == "figure") and not named and not _PROCEDURE.match(text, match.end()):
                found.append(Span(start=match.start(), end=match.end(), label=label))
    return sorted(found, key=lambda span: (span.start, span.end))


def worth(text: str, start: int, end: int, found: Sequence[Span]) -> float:
    """Each reason adds its share of what is left, and a second of its kind less. Questions and plans count less."""
    doubt, seen = 1.0, set[str]()
    for reason in found:
        vague = reason.label == "figure" and not _EXACT.search(text, reason.start, reason.end)
        doubt *= 1 - _WEIGHTS[reason.label] * (0.4 if reason.label in seen else 1) * (0.5 if vague else 1)
        seen.add(reason.label)
    sentence = text[start:end]
    kind = 0.3 if _NOT_A_STATEMENT.search(sentence) else 0.6 if _INTENTION.search(sentence) else 1
    return round((1 - doubt) * kind * math.tanh(len(sentence.split()) / 5), 2)
