"""Finding a table's header row, and with it the table's separator."""

import csv
import re
from dataclasses import dataclass

from .columns import find_columns
from .lines import parse_line

_DELIMITERS = ",;\t|"
_WITHIN_LINES = 30


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: tuple[str, ...]


def find_header(text: str) -> Header | None:
    """The first line whose cells are the names of columns. What stands above it is a title."""
    for number, line in enumerate(_opening(text), 1):
        found = []
        for delimiter in _DELIMITERS:
            names = _cells(line, delimiter)
            columns = find_columns(names)
            known = [name for name in vars(columns).values() if name]
            if any(re.search(r": \w|\w\w[.?!]$", name) or len(name.split()) > 6 for name in names):
                continue
            # One known name is enough among cells that no space separates, as it would in a sentence.
            tight = len(list(filter(None, names))) > 1 and f"{delimiter} " not in line
            single = any(name and len(name.split()) == 1 for name in (columns.text, columns.speaker))
            if len(known) > 1 or (tight and single) or (number == 1 and line.lower().strip('"') == "text"):
                found.append((len(known), len(names), Header(number, delimiter, names)))
        if found:
            return max(found, key=lambda candidate: candidate[:2])[2]
        if (speech := parse_line(line)).label and speech.text.endswith((".", "?", "!")) and number > 3:
            return None
    return None


def is_grid(text: str) -> bool:
    """Rows of equally many cells, whether or not the first names them."""
    lines = [line for line in _opening(text)[:6] if line.strip()]
    if len(lines) < 2 or any(re.match(r'[^,;"]*[^\d\W]\)?:\s', line) for line in lines):
        return False
    return any(
        len({len(_cells(line, delimiter)) for line in lines}) == 1
        and all(re.match(rf"[^{delimiter}]*[{delimiter}](?!\s|\d{{3}}\b[^{delimiter}])", line) for line in lines)
        for delimiter in _DELIMITERS
    )


def _opening(text: str) -> list[str]:
    return text[:100_000].split("\n")[:_WITHIN_LINES]


def _cells(line: str, delimiter: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
