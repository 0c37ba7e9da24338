"""A debate file: what a desk knows before the night, in TOML."""

import difflib
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..analysis.earlier_checks import read_checks
from ..schemas.brief import Brief, Person
from ..schemas.encoding import text_of
from ..schemas.errors import InputError, explain
from ..schemas.resolutions import Resolution
from ..stream.readers.clock import seconds
from ..stream.web.media import media_type

_MAX_BYTES = 1_000_000
_KEYS = ("title", "publisher", "roster", "moderators", "watchlist", "resolution", "recording", "checks")
_OTHER_KEYS = {"speakers": "roster", "speaker": "roster", "moderator": "moderators", "alias": "aliases"}
_OTHER_KEYS |= dict.fromkeys(["url", "link", "path", "file"], "address")


@dataclass(frozen=True)
class DebateFile:
    brief: Brief
    resolution: Resolution | None
    # All that it was read from.
    files: list[Path]


def read_debate_file(path: Path) -> DebateFile:
    """Other files are found from its own folder. Raises InputError, naming the cause."""
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    try:
        if len(data) > _MAX_BYTES:
            raise InputError(f"larger than the limit of {_MAX_BYTES // 10**6} MB for a debate file")
        if (text := text_of(data)) is None:
            raise InputError("not text; save it as UTF-8")
        given = _table(tomllib.loads(text.removeprefix("\ufeff")), _KEYS, "the file")
        checks, resolutions = ([_beside(path, name) for name in _texts(given, key)] for key in ("checks", "resolution"))
        if len(resolutions) > 1:
            raise InputError("a debate has one resolution")
        fields: dict[str, object] = {name: given[name] for name in ("title", "publisher") if name in given}
        fields |= {
            "roster": _roster(given),
            "watchlist": _texts(given, "watchlist"),
            "recording": _recording(path, given),
        }
        brief = Brief.model_validate(fields | {"checks": [check for name in checks for check in read_checks(name)]})
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    except (InputError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    return DebateFile(brief, resolution_in(resolutions[0]) if resolutions else None, [path, *checks, *resolutions])


def resolution_in(path: Path) -> Resolution:
    # Slow to import, and most debates have no resolution.
    from ..stream.documents.limits import MAX_FILE_BYTES
    from ..stream.documents.read import read_resolution

    with path.open("rb") as file:
        return read_resolution(str(path), file.read(MAX_FILE_BYTES + 1))


def _table(value: object, keys: Collection[str], place: str) -> dict[str, Any]:
    """A key that is mistyped, or that stands under the wrong heading, would otherwise be lost without a word."""
    if not isinstance(value, dict):
        raise InputError(f"{place} is a table, with {', '.join(keys)}")
    table: dict[str, Any] = {}
    for written, content in value.items():
        key = written.lower() if written.lower() in keys else _OTHER_KEYS.get(written.lower(), written.lower())
        if key in table:
            raise InputError(f"{place} gives {key} twice")
        if key not in keys:
            near = "".join(f" (is it {it}?)" for it in difflib.get_close_matches(key, keys, 1))
            hint = "; move it above the first [heading]" if key in _KEYS else f"{near}; it takes {', '.join(keys)}"
            raise InputError(f"{place} has no setting {written!r}{hint}")
        table[key] = content
    return table


def _texts(table: dict[str, Any], key: str) -> list[str]:
    values = table.get(key, [])
    values = values if isinstance(values, list) else [values]
    if not all(isinstance(value, str | int) and not isinstance(value, bool) for value in values):
        raise InputError(f"{key} is a text in quotes, or a list of them")
    return [text for value in values if (text := str(value).strip())]


def _beside(path: Path, name: str) -> Path:
    return (path.parent / Path(name).expanduser()).absolute()


def _roster(given: dict[str, Any]) -> list[Person]:
    entries, people = given.get("roster", []), list[Person]()
    if isinstance(entries, dict):  # each name with its aliases
        if strays := [name for name in entries if name.lower() in _KEYS]:
            raise InputError(f"the roster has no setting {strays[0]!r}; move it above the first [heading]")
        entries = [entries] if "name" in entries else [{"name": name, "aliases": it} for name, it in entries.items()]
    for entry in entries if isinstance(entries, list) else [entries]:
        table = _table(
            {"name": entry} if isinstance(entry, str) else entry, ("name", "aliases", "moderator"), "a speaker"
        )
        people.append(Person.model_validate(table | {"aliases": _texts(table, "aliases")}))
    owners: dict[str, Person] = {}
    for person in people:
        for label in (person.name, *person.aliases):
            if (owner := owners.setdefault(label.lower(), person)) is not person:
                raise InputError(f"{label!r} stands for both {owner.name} and {person.name}")
    chairs = [owners.get(name.lower()) or Person(name=name) for name in _texts(given, "moderators")]
    return [it.model_copy(update={"moderator": it.moderator or it in chairs}) for it in dict.fromkeys(people + chairs)]


def _recording(path: Path, given: dict[str, Any]) -> dict[str, object] | None:
    value = given.get("recording", "")
    table = _table({"address": value} if isinstance(value, str) else value, ("address", "offset"), "recording")
    if not (address := "".join(_texts(table, "address")[:1])):
        return None
    written = str(table.get("offset", 0)).strip()
    try:
        offset = (seconds(written.removeprefix("-")) or 0) * (-1 if written.startswith("-") else 1)
    except ValueError as error:
        raise InputError(f"the recording's offset: {error}") from None
    if address.lower().startswith(("http://", "https://")):
        return {"link": address, "offset": offset}
    if not media_type(file := _beside(path, address)):
        raise InputError(
            f"the recording is a link that begins with https://, or a sound or video file, not {address!r}"
        )
    return {"file": str(file), "offset": offset}
