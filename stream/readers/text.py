"""Written transcripts: `SPEAKER: text`, the exports of Rev, Otter and Teams, and prose with no speakers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .clutter import is_clutter, without_front_matter, without_section_headings
from .fragments import Fragment
from .labels import looks_like_name
from .layouts import labelled_lines, with_lost_breaks
from .lines import Line, parse_line, spoken
from .marks import split_at_speakers
from .source import Source

_WORD = re.compile(r"[\"'“‘(\[]*[^\W\d_]+([-'’.,:。，、—][^\W\d_]+)*[^\w={}<>(/]*")


def recognises(source: Source) -> bool:
    """Labels, or mostly words: not code, figures or a log."""
    sample = source.text[:20_000]
    tokens = [token for token in sample.split() if any(map(str.isalpha, token)) or token in ("=", "{", "}")]
    words = sum(bool(_WORD.fullmatch(token[:100])) for token in tokens)
    labels = (parse_line(line).label for line in sample.split("\n"))
    readable = words > 0.75 * len(tokens) or any(looks_like_name(label) for label in labels if label)
    return readable and not sample.lstrip().startswith("<?xml")


def read(source: Source) -> Iterator[Fragment]:
    raw_lines = [line for line in source.text.splitlines() if line.strip()]
    return read_lines(labelled_lines(with_lost_breaks(raw_lines)))


def read_lines(lines: list[Line]) -> Iterator[Fragment]:
    for line in without_section_headings(without_front_matter(_with_stamps_handed_down(lines))):
        if line.label:
            fragment = spoken(line.text, line.label, line)
        else:
            fragment = spoken("" if is_clutter(line.whole) else line.whole, "" if line.marked else None, line)
        yield from split_at_speakers(fragment, lambda _: False) if ">>" in fragment.text else [fragment]


def _with_stamps_handed_down(lines: list[Line]) -> list[Line]:
    """A time stamp on a line of its own belongs to the line below, whoever speaks it."""
    timed = lines[:1]
    for line in lines[1:]:
        above = timed[-1]
        if not above.whole and not above.marked and line.start is None:
            timed[-1] = replace(line, start=above.start, end=above.end)
        else:
            timed.append(line)
    return timed
