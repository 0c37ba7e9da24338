"""What stands around the speech in a written transcript: titles, credits, headings and footers."""

import re
from collections import Counter
from dataclasses import replace

from .directions import is_only_direction
from .labels import PARTICLES, is_field, looks_like_name
from .lines import Line

_CLUTTER = re.compile(
    r"""transcribed\ (by|with)\ \S+(\ \S+){0,5} | .{1,60}\ (started|stopped)\ transcription
    | (?-i:(?=[A-Z]))(part|section|segment|chapter|page)\ (\d+|[ivx]+|one|two|three)(\ of\ \d+)?:? | \#{1,6}\ .{0,100}
    | (the\ )?end\ of\ (the\ )?(transcript|debate|recording)\.? | (?-i:END) | this\ is\ a\ rush\ transcript.{0,200}
    | (©|copyright\ (©|\(c\)|\d{4})).{0,200} | .{0,100}all\ rights\ reserved\.?
    | to\ order\ a\ video\ of\ this\ transcript.{0,200} | return\ to\ transcripts.{0,20}
    | advertisement | story\ continues\ below.{0,20} | https?://\S+ | [-=_*\#~\ ]{3,}""",
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_THE_TEXT = re.compile(r"\b(transcri\w+|fiction\w*|invented|lightly edited|moderated by|aired)\b", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(debate|transcript|hearing|speech|address|interview|remarks|\d{4})\b", re.IGNORECASE)
_LINKS = PARTICLES | {"a", "at", "between", "from", "in", "on", "to", "with"}
_GREETING = re.compile(r"\b(good|thanks?|hello|hi|welcome|yes|no)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[JS]r)(?<!\b[A-Z])[.?!…—][\"'”’)]*$")


def is_clutter(line: str) -> bool:
    """Wherever it stands."""
    return _CLUTTER.fullmatch(line) is not None or is_only_direction(line)


def without_section_headings(lines: list[Line]) -> list[Line]:
    """`The Economy`, between the end of one speaker's sentence and the next speaker."""
    headings = {
        number
        for number, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False), 1)
        if below.label
        and not (line.label or line.marked or above.whole.isupper() or _GREETING.search(line.whole))
        and line.start is None
        and _SENTENCE_END.search(above.whole)
        and re.fullmatch(r"[A-Z][^.?!]{2,60}[^\W\d]", line.whole)
        and all(word[0].isupper() or word in _LINKS for word in line.whole.split())
    }
    return [line for number, line in enumerate(lines) if number not in headings]


def without_front_matter(lines: list[Line]) -> list[Line]:
    """A sentence above the first speaker is kept: it may be the speech of someone unnamed."""
    uses = Counter(line.label for line in lines if line.label)
    first = next((n for n, line in enumerate(lines) if line.label and not _is_credit(lines, n, uses)), None)
    if first is None:
        titled = len(lines) > 1 and _is_heading(lines[0].whole) and _TITLE_WORD.search(lines[0].whole)
        wrapped = len(lines) > 1 and (lines[1].whole[:1].islower() or lines[1].whole.isupper())
        return lines[1:] if titled and not wrapped and lines[0].start is None else lines
    texts = ["", *(line.whole for line in lines[:first]), ""]
    kept: list[Line] = []
    for line, above, below in zip(lines[:first], texts, texts[2:], strict=False):
        speaking = len(kept) > 2 or (kept and not _SENTENCE_END.search(kept[-1].whole))
        if speaking or line.marked or not _is_front_matter(line.whole, above, below):
            kept.append(replace(line, label=None))
    return kept + lines[first:]


def _is_credit(lines: list[Line], at: int, uses: Counter[str]) -> bool:
    """A label that is part of the heading: `Marlow Bay: Free Buses`, or `MODERATOR:` above a name."""
    line = lines[at]
    if line.start is not None or line.label is None or len(uses) < 2 or at > 30:
        return False
    text = line.text or (lines[at + 1].whole if at + 1 < len(lines) else "")
    if not _is_heading(text) or len(text.split()) < 2 or text.isupper() or _GREETING.search(text):
        return False
    if line.label.lower() in ("moderator", "host", "chair"):
        return looks_like_name(text) and (at > 0 or uses[line.label] == 1)
    return uses[line.label] == 1 and len(lines) > 2


def _is_heading(line: str) -> bool:
    """Short, capitalised and without a sentence's end."""
    words = [word for word in line.split() if len(word) > 3 and word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    return len(words) <= 20 and capitalised >= 0.7 * len(words) and not _SENTENCE_END.search(line)


def _is_front_matter(line: str, above: str, below: str) -> bool:
    name, colon, _ = line.partition(":")
    if len(line) < 600 and (_ABOUT_THE_TEXT.search(line) or (colon and len(name.split()) <= 8 and is_field(name))):
        return True
    if _SENTENCE_END.search(line) or re.search(r"[a-z]{4}[.?!] [A-Z]", line):
        title = _is_heading(line.rstrip(".?!")) and not line.isupper() and not _GREETING.search(line)
        return title and len(line.split()) > 3
    if above.isupper() and is_field(above.rstrip(":")) and "," in line and len(line) < 600:
        return True
    words = line.split()
    unfinished = len(words) > 5 and words[-1].islower() and (words[-1] in _LINKS or _SENTENCE_END.search(below))
    runs_on = unfinished or below[:1].islower()
    return not line[:1].islower() and (_is_heading(line) or (len(words) <= 20 and not runs_on))
