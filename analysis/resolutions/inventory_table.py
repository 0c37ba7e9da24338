"""A user's inventory, from a CSV file as spreadsheets and people save it."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ...schemas.encoding import text_of
from ...schemas.errors import InputError
from ...schemas.resolutions import Tag

MAX_BYTES = 1_000_000
MAX_TAGS = 2_000
MAX_CELL_CHARACTERS = 500

# For each column, its usual names with the best first: lower case, singular, without accents or spaces.
_NAMES = {
    "code": ["code", "tagcode", "categorycode", "id", "tagid", "key"],
    "category": ["category", "categorie", "categoryname", "name", "tagname", "label", "tag", "topic", "description"],
    "dimension": ["dimension", "dimensionname", "group", "theme", "area", "domain"],
}
# The shared task's inventory closes each dimension with such a row.
_NO_TAG = {"", "na", "n/a", "not applicable"}


def read_table(path: Path) -> tuple[Tag, ...]:
    """Raises InputError, naming the line and the cause."""
    tags: dict[str, Tag] = {}
    dimension = ""
    spellings: dict[str, str] = {}
    for place, row in _rows(path, _text(path)):
        # A merged cell is saved in its first row only.
        dimension = row.get("dimension") or dimension
        dimension = spellings.setdefault(dimension.casefold().rstrip("."), dimension)
        code, category = row.get("code", row.get("category", "")), row.get("category", "")
        if code.lower() in _NO_TAG and category.lower() in _NO_TAG:
            continue
        if not code:
            raise InputError(f"{place}: {category[:40]!r} has no code; give it one, or delete the row")
        # Tags are capped for each dimension, so those that have none must not share one.
        tag = Tag(dimension=dimension or category or code, category=category or code, code=code)
        if tags.setdefault(code, tag) != tag:
            raise InputError(f"{place}: the code {code!r} already stands for {tags[code].category[:40]!r}")
        if len(tags) > MAX_TAGS:
            raise InputError(f"{path}: more than the limit of {MAX_TAGS:,} tags")
    if not tags:
        raise InputError(f"{path}: there are no tags under the header")
    return tuple(tags.values())


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; an inventory is education, general or a CSV file") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB for an inventory")
    text = text_of(data)
    if not text or "\0" in text:
        raise InputError(f"{path}: empty, or not text; save the inventory as CSV")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _rows(path: Path, text: str) -> Iterator[tuple[str, dict[str, str]]]:
    line = 1
    try:
        first, delimiter, header = _header(path, text.split("\n", 30)[:30])
        body = "".join(text.split("\n", first)[first:])
        reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True)
        columns, line = _columns(header), first + 1
        width = max(index + 1 for index, name in enumerate(header) if name or index in columns.values())
        for raw in reader:
            place, cells = f"{path}, line {line}", [" ".join(cell.split()) for cell in raw]
            line = first + reader.line_num + 1
            if any(cell.count("\n") > 0 < cell.count(delimiter) and len(raw) < width for cell in raw):
                raise InputError(f"{place}: a quotation mark is left open")
            if not "".join(cells).strip("-:") or cells == header or re.match(r"#(?!\w)", cells[0]):
                continue
            if any(cells[len(header) :]):
                raise InputError(f"{place}: more cells than columns; put quotes around a name that holds {delimiter!r}")
            row = {name: "".join(cells[index : index + 1]) for name, index in columns.items()}
            if max(map(len, row.values())) > MAX_CELL_CHARACTERS:
                raise InputError(f"{place}: a name is longer than the limit of {MAX_CELL_CHARACTERS} characters")
            yield place, row
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: not CSV ({error})") from None


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The line that names the most columns, with its separator and cells. What stands above it is a title."""
    candidates = [
        (number, delimiter, [" ".join(cell.split()) for cell in cells])
        for number, line in enumerate(lines, 1)
        for delimiter in ";,\t|"
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    best = max(candidates, key=lambda candidate: len(_columns(candidate[2])))
    if not _columns(best[2]).keys() - {"dimension"}:
        raise InputError(f"{path}: there is no header row; start the file with dimension,category,code")
    return best


def _columns(cells: list[str]) -> dict[str, int]:
    keys = [re.sub(r"\(.*|[\W_]|s$", "", cell.lower().translate(str.maketrans("éè", "ee"))) for cell in cells]
    found = {column: [keys.index(name) for name in names if name in keys] for column, names in _NAMES.items()}
    return {column: indexes[0] for column, indexes in found.items() if indexes}
