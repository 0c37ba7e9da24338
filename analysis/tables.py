"""Rows of a user's CSV file, as spreadsheets and people save it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..schemas.encoding import text_of
from ..schemas.errors import InputError

MAX_CELL_CHARACTERS = 500
_SEPARATORS = ";,\t|"
_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Layout:
    # As messages call it: "an inventory".
    what: str
    max_bytes: int
    # For each column, its usual names with the best first: lower case, singular, without accents or spaces.
    names: Mapping[str, Sequence[str]]
    # A header has all the columns of one of these.
    enough: Sequence[set[str]]
    # Whether a file with no header has the columns in the order of `names`.
    header_optional: bool = False
    longest_cell: int = MAX_CELL_CHARACTERS


def read_rows(path: Path, layout: Layout) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place for a message, and its cells by column."""
    text, line = read_text(path, layout), 1
    try:
        first, delimiter, header = _header(path, text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN], layout)
        body = "".join(text.split("\n", first)[first:])
        reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True)
        columns, line = _columns(header, layout), first + 1
        width = max(index + 1 for index, name in enumerate(header) if name or index in columns.values())
        for raw in reader:
            place, cells = f"{path}, line {line}", [" ".join(cell.split()) for cell in raw]
            line = first + reader.line_num + 1
            if any(cell.count("\n") > 0 < cell.count(delimiter) and len(raw) < width for cell in raw):
                raise InputError(f"{place}: a quotation mark is left open")
            if not "".join(cells).strip("-:`") or cells == header or re.match(r"#(?!\w)", cells[0]):
                continue
            if any(cells[len(header) :]):
                raise InputError(f"{place}: more cells than columns; put quotes around a cell that holds {delimiter!r}")
            row = {name: "".join(cells[index : index + 1]) for name, index in columns.items()}
            if max(map(len, row.values())) > layout.longest_cell:
                raise InputError(f"{place}: a cell is longer than the limit of {layout.longest_cell} characters")
            yield place, row
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: not CSV ({error})") from None


def read_text(path: Path, layout: Layout) -> str:
    with path.open("rb") as file:
        data = file.read(layout.max_bytes + 1)
    if len(data) > layout.max_bytes:
        raise InputError(f"{path}: larger than the limit of {layout.max_bytes // 10**6} MB for {layout.what}")
    text = text_of(data)
    if not text or "\0" in text:
        raise InputError(f"{path}: empty, or not text; save it as CSV")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _header(path: Path, lines: list[str], layout: Layout) -> tuple[int, str, list[str]]:
    """The line that names the most columns, with its separator and cells. What stands above it is a title."""
    candidates = [
        (number, delimiter, [" ".join(cell.split()) for cell in cells])
        for number, line in enumerate(lines, 1)
        for delimiter in _SEPARATORS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    best = max(candidates, key=lambda candidate: len(_columns(candidate[2], layout)))
    if any(needed <= _columns(best[2], layout).keys() for needed in layout.enough):
        return best
    if not layout.header_optional:
        raise InputError(f"{path}: there is no header row; start the file with {','.join(layout.names)}")
    return 0, max(_SEPARATORS, key=lambda delimiter: sum(delimiter in line for line in lines)), list(layout.names)


def _columns(cells: list[str], layout: Layout) -> dict[str, int]:
    keys = [re.sub(r"\(.*|[\W_]|s$", "", cell.lower().translate(str.maketrans("éè", "ee"))) for cell in cells]
    found = {column: [keys.index(name) for name in names if name in keys] for column, names in layout.names.items()}
    return {column: indexes[0] for column, indexes in found.items() if indexes}
