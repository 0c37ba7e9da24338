"""brat's standoff format, zipped: for each debate, a text with a turn a line, and its spans and links."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile

from ...schemas.notes import RELATIONS, Relation
from ...schemas.printing import printable
from ...schemas.side_stream import Noted
from ...schemas.spans import ARGUMENTS, ENTITIES

_ENDS = "|".join(ARGUMENTS)
_CONFIGURATION = [
    "[entities]",
    *ARGUMENTS,
    *ENTITIES,
    "[relations]",
    *(f"{relation} Arg1:{_ENDS}, Arg2:{_ENDS}" for relation in RELATIONS),
    "<OVERLAP> Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
    "[events]",
    "[attributes]",
]


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("annotation.conf", "\n".join(_CONFIGURATION) + "\n")
        for debate, its in groupby(turns, lambda each: each.turn.debate):
            for suffix, lines in zip((".txt", ".ann"), _lines(its), strict=True):
                archive.writestr(debate + suffix, "".join(f"{line}\n" for line in lines))
    yield file.getvalue()


def _lines(turns: Iterable[Noted]) -> tuple[list[str], list[str]]:
    text, spans, links, at = [], list[str](), list[Relation](), 0
    names: dict[str, str] = {}
    for each in turns:
        lead = f"{each.turn.speaker}: " if each.turn.speaker else ""
        text.append(line := re.sub(r"[\u2028\u2029]", " ", printable(lead + each.turn.text)))
        for name, span in each.turn.spans_by_id().items():
            names[name], (start, end) = f"T{len(spans) + 1}", (len(lead) + span.start, len(lead) + span.end)
            spans.append(f"{names[name]}\t{span.label} {at + start} {at + end}\t{line[start:end]}")
        links += each.notes.relations if each.notes else ()
        at += len(line) + 1
    ends = (f"{link.label} Arg1:{names[link.source]} Arg2:{names[link.target]}" for link in links)
    return text, spans + [f"R{number}\t{link}" for number, link in enumerate(ends, 1)]
