"""Rows as CSV that a spreadsheet opens as it stands."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from ...schemas.desk_events import ItemEvent
from ...schemas.printing import printable

Row = dict[str, str | float | None]

ITEM_COLUMNS = ("status", "flagged_by", "assignee", "notes", "rating", "link")


def header(columns: Sequence[str]) -> bytes:
    return "\ufeff".encode() + encoded(columns, [dict(zip(columns, columns, strict=True))])  # or Excel guesses


def encoded(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    csv.DictWriter(text := io.StringIO(), columns).writerows(
        {name: _as_text(cell) if isinstance(cell, str) else cell for name, cell in row.items()} for row in rows
    )
    return text.getvalue().encode()


def item_cells(item: ItemEvent) -> Row:
    notes = " | ".join(f"{note.author}, {moment(note.at)}: {note.text}" for note in item.notes)
    cells: Row = {"status": item.status, "flagged_by": ", ".join(item.flagged_by), "assignee": item.assignee}
    return cells | {"notes": notes} | (item.verdict.model_dump(include={"rating", "link"}) if item.verdict else {})


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts with one of these as a formula."""
    return ("'" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else "") + printable(cell)
