"""Rows with named fields, from a table or from JSON: which field is which, and a row as a fragment."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from .clock import STAMP, seconds
from .fragments import Fragment, single_spaced

# For each role, its usual names with the best first, in lower case without spaces or units.
_NAMES = {
    "text": "text transcript speech utterance dialogue dialog spokenwords statement content sentence transcription "
    "caption quote remarks said body message paragraph words line comment texte texto",
    "speaker": "speaker speakername speakerlabel name who person character participant candidate member author talker "
    "voice actor politician speakerid spk from user role sprecher locuteur orador",
    "start": "start starttime begin begintime starts startsat startoffset timestamp time timecode minute offset onset "
    "from seconds in",
    "end": "end endtime stop stoptime finish ends endsat endoffset to out",
    "duration": "duration dur",
}
_UNIT = re.compile(r"[(\[].*|(?<=.)[\s_](in[\s_])?(s|secs?|seconds|ms|millis(econds)?)$")
_MILLISECONDS = re.compile(r"(\b|_)(ms|millis(econds)?)\b")
_COMPOUNDS = {"text": r"(text|transcript|utterance|speech)$", "speaker": r"^speaker|speaker$"}
_SPAN = re.compile(rf"({STAMP}) ?(?:-+>?|–) ?({STAMP})")
_UNNAMED = {"na", "n/a", "nan", "null", "none"}


@dataclass(frozen=True)
class Columns:
    text: str | None = None
    speaker: str | None = None
    start: str | None = None
    end: str | None = None
    duration: str | None = None


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...]) -> Columns:
    keys = {re.sub(r"[\W_]", "", _UNIT.sub("", _words(name))): name for name in reversed(names) if len(name) < 60}
    found: dict[str, str] = {}
    for role, usual in _NAMES.items():
        compounds = [key for key in reversed(keys) if role in _COMPOUNDS and re.search(_COMPOUNDS[role], key)]
        # `line`, `words` and `role` often head counts and job titles, so `clean_text` or `main_speaker` comes first.
        for key in [*usual.split()[:4], *compounds, *usual.split()[4:]]:
            times_from = role == "speaker" and key == "from" and "to" in keys
            if key in keys and keys[key] not in found.values() and not times_from:
                found[role] = keys[key]
                break
    return Columns(**found)


def find_named(wanted: str, names: Iterable[str]) -> str:
    """The column that the user means by `wanted`. Raises ValueError."""
    names = list(names)
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if not alike:
        raise ValueError(f"there is no column {wanted!r}, only {listed(names)}")
    return wanted if wanted in alike else alike[0]


def listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"


def row_fragment(row: Mapping[str, object], columns: Columns, debate_column: str | None, unit: float = 1) -> Fragment:
    """Its speaker is None where the row gives none. Raises ValueError."""

    def time(name: str | None) -> float | None:
        try:
            return seconds(row.get(name), 0.001 if _MILLISECONDS.search(_words(name)) else unit) if name else None
        except ValueError as error:
            raise ValueError(f"{name.strip() if name else ''}: {error}") from None

    if columns.start and columns.end is None and (span := _SPAN.fullmatch(str(row.get(columns.start)))):
        start, end = seconds(span[1]), seconds(span[2])
    else:
        start, end = time(columns.start), time(columns.end)
    if start is not None and end is None and (duration := time(columns.duration)) is not None:
        end = round(start + duration, 6)
    debate = _label(row, find_named(debate_column, row)) if debate_column else ""
    if debate_column and not debate:
        raise ValueError(f"{debate_column!r} is empty, so this row belongs to no debate")
    speaker = _label(row, columns.speaker).removesuffix(":").rstrip()
    unnamed = not speaker or (speaker.lower() in _UNNAMED and speaker != "Nan")
    return Fragment(_scalar(row, columns.text), None if unnamed else speaker, start, end, debate=debate)


def _label(row: Mapping[str, object], name: str | None) -> str:
    return single_spaced(_scalar(row, name))


def _scalar(row: Mapping[str, object], name: str | None) -> str:
    value = None if name is None else row.get(name)
    if isinstance(value, dict | list | bool):
        raise ValueError(f"{name!r} must be text")
    text = "" if value is None else str(value)
    if re.search("[\ud800-\udfff]", text):
        raise ValueError(f"{name!r} holds half of a \\u escape pair, which is no character")
    return text


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower().strip()
