"""One line of a written transcript, taken apart into label, time stamps and words."""

import re
from dataclasses import dataclass

from .clock import STAMP, seconds
from .fragments import Fragment, join, single_spaced
from .labels import LABEL, could_be_name, looks_like_name

_TIME = rf"(?P<time>{STAMP}(?: ?[AP]M)?)(?: ?(?:-+>?|–) ?(?P<end>{STAMP}))?"
_BRACKETED = rf"[(\[] ?{_TIME} ?[)\]]"
_NAME = rf"(?:\[(?P<boxed>{LABEL})\]|(?P<label>{LABEL}))"
_REST = r"(?P<text>.*)"
_COLON = r" ?[:：](?!//)(?:(?<!\d:)|(?!\d))"

_LEADING_TIME = re.compile(rf"{_BRACKETED}:? ?(?:[-–—] )?")
_LEADING_BARE_TIME = re.compile(rf"{_TIME}(?: [-–—|])?(?: |$)")
_LABEL_THEN_TIME = [
    re.compile(rf"{_NAME} ?{_BRACKETED}(?: ?:|$){_REST}"),  # Rev: `Name (01:02):`
    re.compile(rf"{_NAME}: ?{_BRACKETED}:?{_REST}"),  # Rev until 2022: `Name: (01:02)`
    re.compile(rf"{_NAME}: (?=0|\d+:\d\d:){_TIME} {_REST}"),  # Rev until 2020: `Name: 01:02 text`
    re.compile(rf"{_NAME}(?::| [-–—|•·])? {_TIME}:?(?P<text>)$"),  # Otter, Teams, Zoom: `Name  1:02`
]
_LABELLED = re.compile(rf"{_NAME}{_COLON}{_REST}")
_EMPHASIS = re.compile(r"^(\*\*|__)([^*]{1,150}?)\1")
_INLINE_TIME = re.compile(rf"\[({STAMP})\]|\((\d\d:\d\d(?::\d\d)?)\)(?=\s+[A-Z])")


@dataclass(frozen=True, slots=True)
class Line:
    # The line without its leading time stamp: what was said, if the label proves to be none.
    whole: str
    label: str | None = None
    text: str = ""
    start: float | None = None
    end: float | None = None
    # The label is followed by a time stamp, which leaves no doubt that it is one.
    stamped: bool = False
    marked: bool = False


def parse_line(raw: str) -> Line:
    line = _EMPHASIS.sub(r"\2", single_spaced(raw).removeprefix("[*]").lstrip())
    start = end = None
    stamp = _LEADING_TIME.match(line)
    if not stamp and (bare := _LEADING_BARE_TIME.match(line)) and _is_stamp(bare["time"], line[bare.end() :]):
        stamp = bare
    if stamp:
        start, end, line = seconds(stamp["time"]), seconds(stamp["end"]), line[stamp.end() :]
    marked = line.startswith(">>")
    line = line.lstrip("> ") if marked else line
    for pattern in _LABEL_THEN_TIME:
        if (found := pattern.match(line)) and _heads_speech(_label(found), found, raw):
            return Line(line, _label(found), found["text"].strip(), seconds(found["time"]), seconds(found["end"]), True)
    if found := _LABELLED.match(line.removeprefix("- ")):
        return Line(line, _label(found), found["text"].strip(), start, end, marked=marked)
    return Line(line, start=start, end=end, marked=marked)


def spoken(text: str, speaker: str | None, line: Line) -> Fragment:
    """The words, with any time stamps among them turned into times."""
    parts, at, start = [], 0, line.start
    for stamp in _INLINE_TIME.finditer(text):
        parts.append(Fragment(text[at : stamp.start()], speaker, start))
        at, start = stamp.end(), seconds(stamp[1] or stamp[2])
    last = Fragment(text[at:], speaker, start, line.end)
    return join([*parts, last]) if parts else last


def _label(found: re.Match[str]) -> str:
    return (found["boxed"] or found["label"]).strip()


def _heads_speech(label: str, found: re.Match[str], raw: str) -> bool:
    """A sentence may end in a time too: `We close at 10:30`."""
    set_apart = re.search(rf"(\s\s|\t|[(\[]){re.escape(found['time'])}", raw) is not None
    if set_apart and not found["text"]:
        return could_be_name(label) or (label.istitle() and len(label.split()) <= 4 and not label.endswith("."))
    return looks_like_name(label) or (set_apart and could_be_name(label))


def _is_stamp(time: str, rest: str) -> bool:
    """A wrapped line may open with a time of day: `10:30 at night`."""
    labelled = _LABELLED.match(rest)
    return (
        not rest or time.count(":") == 2 or time.startswith("0") or bool(labelled and could_be_name(_label(labelled)))
    )
