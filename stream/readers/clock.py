"""Times as transcripts spell them."""

import re

# A time stamp in running text: 1:02, 01:02:03, 00:00:02.500.
STAMP = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"

_NUMBER = r"\d+(?:[.,]\d+)?"
_DAY = r"(?:(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?|0 days?)[ t])?"
_ZONE = r"(?: ?(?:z|utc|gmt|bst|[ecmp][sd]?t|[+-]\d\d:?\d\d))?"
# A fourth field counts video frames, whose rate the file does not give; they come to less than a second.
_CLOCK = re.compile(rf"{_DAY}(\d+):(?:(\d\d?):)?({_NUMBER})(?:[:;]\d\d)? ?(?:([ap])\.?m\.?)?{_ZONE}")
_DOTTED = re.compile(r"(\d\d?)\.(\d\d)\.(\d\d)")
_UNITS = re.compile(
    rf"(?:pt)?(?:({_NUMBER}) ?h(?:ours?|rs?)? ?)?(?:({_NUMBER}) ?m(?:inutes?|ins?)? ?)?"
    rf"(?:({_NUMBER}) ?s(?:econds?|ecs?)? ?)?(?:({_NUMBER}) ?ms)?"
)
_GROUPED = re.compile(r"(\d{1,3}(?:[,. '’]\d{3})+)([.,]\d+)|(\d{1,3}(?:[ '’]\d{3})+)")
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", "?"}
_LATEST = 1e13


def seconds(value: object, unit: float = 1) -> float | None:
    """None where no time is given. `unit` is the seconds in 1 of a bare number. Raises ValueError."""
    if value is None:
        return None
    text = " ".join(str(value).lower().split()).strip("[]()'")
    if text in _MISSING:
        return None
    found = _read(text, unit) if len(text) < 50 else None
    if found is None or not 0 <= found < _LATEST:
        raise ValueError(f"{str(value)[:40]!r} is not a time; write seconds, such as 62.5, or 1:02")
    return round(found, 6)


def _read(text: str, unit: float) -> float | None:
    if re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", text):
        return _number(text) * unit
    if found := _DOTTED.fullmatch(text):
        text = ":".join(found.groups())
    if found := _GROUPED.fullmatch(text):
        return _number(re.sub(r"\D", "", found[1] or found[3]) + (found[2] or "")) * unit
    if found := _CLOCK.fullmatch(text):
        first, middle, last = (_number(part) for part in found.groups()[:3])
        if found[4]:
            first = first % 12 + 12 * (found[4] == "p")
        if found[2]:
            return first * 3600 + middle * 60 + last
        return (first * 60 + last) * (60 if found[4] or not text.startswith(f"{found[1]}:") else 1)
    if (found := _UNITS.fullmatch(text)) and any(found.groups()):
        return sum(_number(part) * size for part, size in zip(found.groups(), (3600, 60, 1, 0.001), strict=True))
    return None


def _number(text: str | None) -> float:
    return float((text or "0").replace(",", "."))
