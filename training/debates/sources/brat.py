"""brat's standoff format: a text, and a file of its spans. Each line of the text is a turn."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from ....analysis.corpus import LabelledTurn
from ....schemas.errors import InputError
from ....schemas.spans import Span
from .labels import SPEAKER, Labels, as_turn, lines_of

_SPAN = re.compile(r"T\w*\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)\s(.*)")
_LINE = re.compile(r"[^\r\n]+")
# Of 100. A corpus may have had a quotation mark mended in only one of its two files.
_ALIKE = 85


class _Entry(NamedTuple):
    where: str
    label: str
    parts: list[tuple[int, int]]
    quoted: str

    def words(self, text: str) -> str:
        return "".join("".join(text[start:end] for start, end in self.parts).split())


def read(path: Path, labels: Labels) -> Iterator[LabelledTurn]:
    document = Document(path, source := path.with_suffix(".txt"), exact=True)
    if document.misquoted:
        raise InputError(f"{document.misquoted[0]}: {source.name} has other words at those offsets")
    return document.turns(labels)


class Document:
    """Relations, attributes and notes are not used."""

    def __init__(self, path: Path, source: Path, exact: bool = False) -> None:
        text = "\n".join(line for _, line in lines_of(source))
        entries = [_entry(where, line) for where, line in lines_of(path) if line.startswith("T")]
        # Offsets count both characters of a Windows line end, unless the file was given them later.
        self._text = min(text, text.replace("\n", "\r\n"), key=lambda t: sum(e.words(t) != e.quoted for e in entries))
        fitting = [ratio(entry.words(self._text), entry.quoted) >= (100 if exact else _ALIKE) for entry in entries]
        self._entries = [entry for entry, fits in zip(entries, fitting, strict=True) if fits]
        # The place of each span whose words are not at its offsets. Those are left out.
        self.misquoted = [entry.where for entry, fits in zip(entries, fitting, strict=True) if not fits]
        self.misquoted_share = len(self.misquoted) / len(entries) if entries else 0

    def turns(self, labels: Labels, running_on: bool = False) -> Iterator[LabelledTurn]:
        """A discontinuous span is one span a piece. With `running_on`, a line with no speaker joins the one before."""
        starts, ends = list[int](), list[int]()
        for line in _LINE.finditer(self._text):
            if running_on and ends and not SPEAKER.match(line[0]):
                ends.pop()
            else:
                starts.append(line.start())
            ends.append(line.end())
        spans: list[list[Span]] = [[] for _ in ends]
        for where, label, parts, _ in self._entries:
            for start, end in parts:
                number = bisect_right(ends, start)
                while start < end and number < len(ends) and (at := starts[number]) < end:
                    spans[number] += labels.span(max(start, at) - at, min(end, ends[number]) - at, label, where)
                    number += 1
        flat = re.sub(r"[\r\n]", " ", self._text)
        return (as_turn(flat[start:end], found) for start, end, found in zip(starts, ends, spans, strict=True))


def _entry(where: str, line: str) -> _Entry:
    found = _SPAN.match(line)
    if not found:
        raise InputError(f"{where}: expected an id, a tab, a label with its start and end, a tab, and the words")
    offsets = list(map(int, re.findall(r"\d+", found[2])))
    return _Entry(where, found[1], list(zip(offsets[::2], offsets[1::2], strict=True)), "".join(found[3].split()))
