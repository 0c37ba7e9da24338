"""Tables with a header row: CSV, TSV and their relatives, under any usual column names."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

from .columns import Columns, find_columns, find_named, listed, row_fragment
from .fragments import Fragment, single_spaced
from .headers import Header, find_header, is_grid
from .labels import speakers_among
from .marks import opening_label, split_at_speakers
from .source import Source

Row = dict[str, str]


def recognises(source: Source) -> bool:
    return find_header(source.text) is not None or is_grid(source.text)


def read(source: Source) -> list[Fragment]:
    header = find_header(source.text)
    if header is None:
        raise source.fault(1, "a table needs a header row that names its columns, such as speaker,text,start")
    rows = dict(_rows(source, header))
    # Whisper's TSV counts milliseconds, and does not say so.
    unit = 0.001 if re.match(r"start\tend\t(speaker\t)?text\n\d+\t\d{3,}\t", source.text) else 1
    fragments = []
    line = header.line
    try:
        columns = _columns(header, list(rows.values()))
        debate_column = source.debate_column and find_named(source.debate_column, header.names)
        for line in rows:
            _check(rows[line], columns, header.delimiter)
            fragment = row_fragment(rows[line], columns, debate_column, unit)
            fragments.append(replace(fragment, text=single_spaced(fragment.text)))
    except ValueError as error:
        raise source.fault(line, str(error)) from None
    return fragments if columns.speaker else _with_speakers_from_text(fragments)


def _rows(source: Source, header: Header) -> Iterator[tuple[int, Row]]:
    body = "".join(source.text.split("\n", header.line)[header.line :])
    # Tab-separated files are often written with no quoting, and then a quotation mark is only speech.
    unquoted = header.delimiter in "\t|" and re.search(r'(^|[\t|])"[^"\t|\n]*"[^"\t|\n]', body, re.MULTILINE)
    csv.field_size_limit(max(csv.field_size_limit(), len(body)))
    reader = csv.reader(
        io.StringIO(body),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    names, line = header.names, header.line + 1
    try:
        for raw in reader:
            cells = tuple(cell.strip() for cell in raw)
            if any(cells[len(names) :]):
                cure = f"put quotes around text that holds {header.delimiter!r}"
                raise source.fault(line, f"{len(cells)} cells under {len(names)} columns; {cure}")
            if "".join(cells).strip("-:") and cells != names:
                # Reversed, so that the first of two columns of one name counts.
                yield line, dict(reversed(list(zip(names, cells, strict=False))))
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise source.fault(line, f"a quotation mark is unclosed or misplaced in this row ({error})") from None


def _columns(header: Header, rows: list[Row]) -> Columns:
    """Where no column of words has a usual name for speech, the one with the most words holds it."""
    columns = find_columns(header.names)

    def letters(name: str | None) -> int:
        return sum(sum(map(str.isalpha, row.get(name or "", "")[:200])) for row in rows[:200])

    if not rows or (columns.text and letters(columns.text)):
        return columns
    text = max((name for name in header.names if name not in vars(columns).values()), key=letters, default=None)
    if not text or not letters(text):
        raise ValueError(f"no column holds speech; there are only {listed(header.names)}")
    return replace(columns, text=text)


def _check(row: Row, columns: Columns, delimiter: str) -> None:
    if columns.text not in row:
        raise ValueError(f"the row ends before its {columns.text!r} column")
    for name in (columns.start, columns.end):
        # Where semicolons separate the cells, the comma is a decimal one.
        if name and delimiter != ";" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", value := row.get(name, "")):
            choices = f"{value.replace(',', '')} or {value.replace(',', '.')}"
            raise ValueError(f"{name}: {value!r} could be {choices}; write whichever is meant")


def _with_speakers_from_text(rows: list[Fragment]) -> list[Fragment]:
    speakers = speakers_among([found[0] for row in rows if (found := opening_label(row.text))], len(rows))
    if len(speakers) > 1:
        return [part for row in rows for part in split_at_speakers(row, speakers.__contains__)]
    # Timed rows are captions, to be joined. Any other row is a turn.
    return [row if row.start is not None else replace(row, speaker="") for row in rows]
