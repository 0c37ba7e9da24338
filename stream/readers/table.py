"""Tables with a header row: CSV, TSV and their relatives, under any usual column names."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .columns import Columns, find_columns, find_named, row_fragment
from .fragments import Fragment, single_spaced
from .source import Source

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 30


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: tuple[str, ...]
    columns: Columns


def recognises(source: Source) -> bool:
    return not source.is_json and _header(source) is not None


def read(source: Source) -> Iterator[Fragment]:
    header = _header(source)
    if header is None or header.columns.text is None:
        raise source.fault(
            header.line if header else 1,
            "a table needs a header row that names its columns, such as speaker,text,start",
        )
    # Whisper's TSV counts milliseconds, and does not say so.
    whisper = re.match(r"start\tend\t(speaker\t)?text\n\d+\t\d{3,}\t", source.text)
    try:
        debate_column = source.debate_column and find_named(source.debate_column, header.names)
    except ValueError as error:
        raise source.fault(header.line, str(error)) from None
    for line, row in _rows(source, header):
        try:
            _refuse_ambiguous_times(row, header)
            fragment = row_fragment(row, header.columns, debate_column, unit=0.001 if whisper else 1)
        except ValueError as error:
            raise source.fault(line, str(error)) from None
        # Rows with neither speakers nor times are not captions to be joined: each is a turn.
        apart = header.columns.speaker is None and fragment.start is None
        yield replace(fragment, text=single_spaced(fragment.text), speaker="" if apart else fragment.speaker)


def _header(source: Source) -> _Header | None:
    """The first line whose cells are the names of columns. What stands above it is a title."""
    lines = source.text[:100_000].split("\n")[:_HEADER_WITHIN_LINES]
    for number, line in enumerate(lines, 1):
        found = []
        for delimiter in _DELIMITERS:
            names = tuple(name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            columns = find_columns(names)
            known = len(set(vars(columns).values()) - {None})
            sentence = any(re.search(r": \w|\w\w[.?!]$", name) or len(name.split()) > 6 for name in names)
            alone = number == 1 and line.lower().strip('"') == "text"
            exact = columns.text is not None and len(columns.text.split()) == 1 and f"{delimiter} " not in line
            if not sentence and (known > 1 or alone or (exact and len(names) > 1)):
                found.append((known, len(names), _Header(number, delimiter, names, columns)))
        if found:
            return max(found, key=lambda candidate: candidate[:2])[2]
    return None


def _rows(source: Source, header: _Header) -> Iterator[tuple[int, dict[str, str]]]:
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
    names = header.names
    needed = names.index(header.columns.text or "") + 1
    line = header.line + 1
    try:
        for cells in reader:
            filled = [cell.strip() for cell in cells]
            if any(filled[len(names) :]):
                cure = f"put quotes around text that holds {header.delimiter!r}"
                raise source.fault(line, f"{len(cells)} cells under {len(names)} columns; {cure}")
            if re.sub(r"[-:\s]", "", "".join(filled)) and tuple(filled) != names:
                if len(cells) < needed:
                    raise source.fault(line, f"the row ends before its {header.columns.text!r} column")
                yield line, dict(reversed(list(zip(names, filled, strict=False))))
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise source.fault(line, f"a quotation mark is unclosed or misplaced in this row ({error})") from None


def _refuse_ambiguous_times(row: dict[str, str], header: _Header) -> None:
    """Where semicolons separate the cells, the comma is a decimal one."""
    for name in (header.columns.start, header.columns.end):
        if name and header.delimiter != ";" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", value := row.get(name, "")):
            choices = f"{value.replace(',', '')} or {value.replace(',', '.')}"
            raise ValueError(f"{name}: {value!r} could be {choices}; write whichever is meant")
