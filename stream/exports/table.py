"""CSV for a spreadsheet: a row for each sentence, and after it a row for each of its spans."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...schemas.notes import RELATIONS, Reference, final_references
from ...schemas.printing import printable
from ...schemas.side_stream import Noted
from ...schemas.spans import ARGUMENTS

_COLUMNS = [
    *("debate", "turn", "time", "speaker", "type", "text", "confidence", "worth", "reasons", "entity"),
    *("in", *RELATIONS, "repeats", "start", "end", "id"),
]
_Row = dict[str, str | float | None]


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    yield _encoded([dict(zip(_COLUMNS, _COLUMNS, strict=True))], "utf-8-sig")  # without the mark, Excel guesses
    for _, group in groupby(turns, lambda each: each.turn.debate):
        debate = list(group)
        references = final_references(each.notes for each in debate if each.notes)
        for each in debate:
            yield _encoded(_rows(each, references), "utf-8")


def _rows(each: Noted, references: dict[str, Reference]) -> list[_Row]:
    turn, notes = each.turn, each.notes
    rows: dict[str, _Row] = {}
    for sentence in notes.sentences if notes else ():
        why = ", ".join(dict.fromkeys(reason.label for reason in sentence.reasons))
        place = {"start": sentence.start, "end": sentence.end}
        rows[sentence.id] = {"type": "sentence", "worth": sentence.worth, "reasons": why, **place}
    names = {span: name for name, span in turn.spans_by_id().items()}
    holders = dict(zip(turn.entities, turn.holders(), strict=True))
    for span, name in names.items():
        rows[name] = {"type": span.label, "confidence": span.confidence, "start": span.start, "end": span.end}
        if span.label not in ARGUMENTS:
            holder = holders[span]
            rows[name]["in"] = names[holder] if holder else None
            rows[name]["entity"] = references[name].name if name in references else None
    for link in notes.relations if notes else ():
        rows[link.source][link.label] = f"{rows[link.source].get(link.label, '')} {link.target}".strip()
    for repeat in notes.repeats if notes else ():
        rows[repeat.argument]["repeats"] = repeat.earlier.id
    for name, row in rows.items():
        start, end = int(row["start"] or 0), int(row["end"] or 0)
        row |= {"debate": turn.debate, "turn": turn.turn, "time": turn.time_at(start), "speaker": turn.speaker}
        row |= {"text": turn.text[start:end], "id": name}
    return sorted(rows.values(), key=lambda row: row["start"] or 0)


def _encoded(rows: Iterable[_Row], encoding: str) -> bytes:
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS)
    writer.writerows(
        {name: _as_text(cell) if isinstance(cell, str) else cell for name, cell in row.items()} for row in rows
    )
    return text.getvalue().encode(encoding)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts with one of these as a formula."""
    return ("'" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else "") + printable(cell)
