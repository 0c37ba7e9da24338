"""brat's standoff format: a text, and beside it a file of spans. Each line of the text is a turn."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from ....analysis.corpus import LabelledTurn
from ....schemas.errors import InputError
from ....schemas.spans import Span
from .labels import Labels, as_turn, lines_of

_SPAN = re.compile(r"T\w*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)\t(.*)")


def read(path: Path, labels: Labels) -> Iterator[LabelledTurn]:
    """A discontinuous span is one span a piece. Relations, attributes and notes are not used."""
    source = path.with_suffix(".txt")
    text = "\n".join(line for _, line in lines_of(source))
    entries = [_entry(where, line) for where, line in lines_of(path) if line.startswith("T")]
    # Offsets count both characters of a Windows line end, unless the file was given them later.
    text = min(text, text.replace("\n", "\r\n"), key=lambda each: sum(not _quotes(each, *e[2:]) for e in entries))
    lines = list(re.finditer(r"[^\r\n]+", text))
    ends = [line.end() for line in lines]
    spans: list[list[Span]] = [[] for _ in lines]
    for where, label, parts, quoted in entries:
        if not _quotes(text, parts, quoted):
            raise InputError(f"{where}: {source.name} has other words at those offsets")
        for start, end in parts:
            number = bisect_right(ends, start)
            while start < end and number < len(lines) and (at := lines[number].start()) < end:
                spans[number] += labels.span(max(start, at) - at, min(end, ends[number]) - at, label, where)
                number += 1
    return (as_turn(line[0], found) for line, found in zip(lines, spans, strict=True))


def _entry(where: str, line: str) -> tuple[str, str, list[tuple[int, int]], str]:
    found = _SPAN.match(line)
    if not found:
        raise InputError(f"{where}: expected an id, a tab, a label with its start and end, a tab, and the words")
    offsets = list(map(int, re.findall(r"\d+", found[2])))
    return where, found[1], list(zip(offsets[::2], offsets[1::2], strict=True)), found[3]


def _quotes(text: str, parts: list[tuple[int, int]], quoted: str) -> bool:
    return "".join("".join(text[start:end] for start, end in parts).split()) == "".join(quoted.split())
