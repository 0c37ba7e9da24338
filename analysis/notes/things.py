"""One key for the ways of naming a place, a body, a party, a law or an event."""

import re
import unicodedata
from functools import cache
from pathlib import Path

# Each line: names of one thing.
_ALIASES = Path(__file__).with_name("aliases.txt")
_LEAD = re.compile(
    r"^(?:the )?(?:(?:great )?(?:state|city|commonwealth) of (?!the)|(?:united states|us) (?!of)(?=\w))?"
)
_DEPARTMENT = re.compile(r"^(department|ministry) (?:of|for) (?:the )?(.+)")
# What a name may have at its end, or lack.
_ENDS = {
    "party": re.compile(r"(?: party|s)$"),
    "law": re.compile(r" (?:act|bill|law|program|programme|system)(?: of)?(?= \d{4}$|$)|s$"),
    "event": re.compile(r"s$"),
    "role": re.compile(r"s$"),
    "organization": re.compile(r" (?:inc|corp|corporation|company|ltd|plc)$"),
}
_MINOR = {"of", "the", "and", "for", "on", "in"}


def folded(text: str) -> str:
    """In lower case, with no accents, full stops or possessive."""
    bare = re.sub(r"[\u0300-\u036f.]|['’]s\b|['’]", "", unicodedata.normalize("NFD", text).casefold())
    return " ".join(re.findall(r"\w+(?:-\w+)*", bare.replace("&", " and ")))


def _tidied(name: str) -> str:
    return _DEPARTMENT.sub(r"\2 \1", _LEAD.sub("", folded(name).replace("-", " "))).replace("isation", "ization")


@cache
def _aliases() -> dict[str, str]:
    lines = (line.split(" = ") for line in _ALIASES.read_text("utf-8").splitlines())
    return {_tidied(name).replace(" ", ""): names[0] for names in lines for name in names}


def usual_name(name: str, label: str) -> str:
    return name if label in ("date", "role") else _aliases().get(_tidied(name).replace(" ", ""), name)


def thing_key(name: str, label: str) -> str:
    """The labels of places and bodies are often confused, as for the White House, so they share their keys."""
    words = _tidied(usual_name(name, label))
    if label in _ENDS:
        words = _ENDS[label].sub("", words, 1) or words
    return f"{'organization' if label == 'location' else label} {words.replace(' ', '') or name}"


def initials(name: str, label: str) -> set[str]:
    """The keys of the abbreviations that a long name may have: DOD and FBI are made in different ways."""
    words = re.sub(r"^(?:the|us|united states) (?!of)", "", folded(name).replace("-", " ")).split()
    forms = {"".join(word[0] for word in words if word not in skipped) for skipped in (_MINOR, ())}
    return {thing_key(form, label) for form in forms if len(form) > 2 and label not in ("date", "role")}


def is_abbreviation(name: str) -> bool:
    return name.isupper() and " " not in name
