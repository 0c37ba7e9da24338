"""A desk's own names, from a CSV file."""

from pathlib import Path

from ..gguf.names import name_key
from ..schemas.errors import InputError
from ..schemas.spans import ENTITIES, USUAL_LABELS
from .tables import Layout, read_rows

_LONGEST_NAME = 40
_LAYOUT = Layout(
    "a list of names",
    10_000_000,
    {
        "name": ["name", "entityname", "fullname", "entity", "text", "term", "phrase", "pattern"],
        "label": ["label", "type", "entitytype", "entitylabel", "kind", "category", "tag", "class"],
    },
    [{"name", "label"}],
    header_optional=True,
)
_PLURALS = {f"{label}s": label for label in ENTITIES} | {"people": "person", "parties": "party"}
_LABELS = {label: label for label in ENTITIES} | _PLURALS | USUAL_LABELS | {"place": "location"}


def read_names(path: Path) -> dict[str, str]:
    """Each name's label. Raises InputError, naming the line and the cause."""
    names: dict[tuple[str, ...], tuple[str, str]] = {}
    for place, row in read_rows(path, _LAYOUT):
        name, label = row["name"], _LABELS.get(row["label"].lower())
        key = name_key(name)
        if not any(map(str.isalnum, name)) or len(key) > _LONGEST_NAME:
            raise InputError(f"{place}: a name has 1 to {_LONGEST_NAME} words and marks, with a letter or a digit")
        if label is None:
            given = f"the label {row['label'][:40]!r}" if row["label"] else "no label"
            raise InputError(f"{place}: {name[:40]!r} has {given}; a row is a name and one of {', '.join(ENTITIES)}")
        if (earlier := names.setdefault(key, (name, label))[1]) != label:
            raise InputError(f"{place}: {name[:40]!r} is already listed with the label {earlier}")
    if not names:
        raise InputError(f"{path}: there are no names under the header")
    return dict(names.values())
