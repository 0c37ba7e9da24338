"""Changes of speaker in caption text: `>>`, `>> NAME:` and `Name:`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from .fragments import Fragment
from .labels import LABEL, could_be_name, looks_like_name

CHANGE = re.compile(r"(?<!\S)>>+|(?<=[.?!\])])>>+")
_LABELLED = re.compile(rf"\s*(?:\[({LABEL})\]|({LABEL}))\s?:(?:\s+|$)")


def opening_label(text: str, at: int = 0) -> tuple[str, int] | None:
    """The words before a colon at `text[at:]`, and where the speech after them begins. They may be no name."""
    found = _LABELLED.match(text, at)
    return ((found[1] or found[2]).strip(), found.end()) if found else None


def split_at_speakers(caption: Fragment, is_speaker: Callable[[str], bool] = looks_like_name) -> Iterator[Fragment]:
    """The caption in parts, less its marks. A part's speaker is a name, "" after a bare `>>`, or else the caption's.

    `is_speaker` judges a label that opens the caption with no `>>` before it.
    """
    text = caption.text
    marks = list(CHANGE.finditer(text))
    starts = [0, *(mark.end() for mark in marks)]
    ends = [*(mark.start() for mark in marks), len(text)]
    for start, end in zip(starts, ends, strict=True):
        marked = start > 0
        speaker = "" if marked and not caption.speaker else caption.speaker
        label = opening_label(text, start)
        if label and label[1] <= end and (_follows_mark(label[0]) if marked else is_speaker(label[0])):
            speaker, start = label
        elif not marked and marks and not text[:end].strip():
            continue
        yield replace(caption.cut(start, end), speaker=speaker)


def _follows_mark(label: str) -> bool:
    return looks_like_name(label) or (label.islower() and len(label.split()) <= 2 and could_be_name(label))
