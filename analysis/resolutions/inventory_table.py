"""A user's inventory, from a CSV file as spreadsheets and people save it."""

from pathlib import Path

from ...schemas.errors import InputError
from ...schemas.resolutions import Tag
from ..tables import Layout, read_rows

MAX_BYTES = 1_000_000
MAX_TAGS = 2_000

_NAMES = {
    "dimension": ["dimension", "dimensionname", "group", "theme", "area", "domain"],
    "category": ["category", "categorie", "categoryname", "name", "tagname", "label", "tag", "topic", "description"],
    "code": ["code", "tagcode", "categorycode", "id", "tagid", "key"],
}
_LAYOUT = Layout("an inventory", MAX_BYTES, _NAMES, [{"code"}, {"category"}])
# The shared task's inventory closes each dimension with such a row.
_NO_TAG = {"", "na", "n/a", "not applicable"}


def read_table(path: Path) -> tuple[Tag, ...]:
    """Raises InputError, naming the line and the cause."""
    if not path.exists() or path.is_dir():
        raise InputError(f"{path}: no such file; an inventory is education, general or a CSV file")
    tags: dict[str, Tag] = {}
    dimension = ""
    spellings: dict[str, str] = {}
    for place, row in read_rows(path, _LAYOUT):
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
