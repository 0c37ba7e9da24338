"""What stands around the speech in a written transcript: titles, credits, headings and footers."""

import re

from .directions import is_only_direction

_CLUTTER = re.compile(
    r"""transcribed\ (by|with)\ \S+(\ \S+){0,5} | .{1,60}\ (started|stopped)\ transcription
    | (part|section|segment|chapter|page)\ (\d+|[ivx]+|one|two|three)(\ of\ \d+)?:? | \#{1,6}\ .{0,100}
    | (the\ )?end\ of\ (the\ )?(transcript|debate|recording)\.? | (?-i:END) | this\ is\ a\ rush\ transcript.{0,200}
    | (©|copyright\ (©|\(c\)|\d{4})).{0,200} | .{0,100}all\ rights\ reserved\.?
    | advertisement | story\ continues\ below.{0,20} | https?://\S+ | [-=_*\#~\ ]{3,}""",
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_THE_TEXT = re.compile(r"\b(transcri\w+|fiction\w*|invented|lightly edited|moderated by|aired)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.?!…—][\"'”’)]*$")


def is_clutter(line: str) -> bool:
    """Wherever it stands."""
    return _CLUTTER.fullmatch(line) is not None or is_only_direction(line)


def is_heading(line: str) -> bool:
    """Short, capitalised and without a sentence's end."""
    words = [word for word in line.split() if len(word) > 3 and word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    return len(words) <= 20 and capitalised >= 0.7 * len(words) and not _SENTENCE_END.search(line)


def is_front_matter(line: str, following: str) -> bool:
    """For a line above the first speaker, where a sentence may still be the speech of someone unnamed."""
    if _ABOUT_THE_TEXT.search(line) and len(line) < 600:
        return True
    wrapped = following[:1].islower() or line[:1].islower()
    sentences = _SENTENCE_END.search(line) or re.search(r"[a-z]{4}[.?!] [A-Z]", line)
    if sentences:
        return len(line.split()) > 3 and not line.isupper() and is_heading(line.rstrip(".?!"))
    return is_heading(line) or (len(line.split()) <= 20 and not wrapped)
