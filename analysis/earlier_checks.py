"""A desk's earlier fact checks, from CSV or from ClaimReview in JSON."""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from ..schemas.brief import MAX_CHECKS, MAX_NOTE_CHARACTERS, Check
from ..schemas.errors import InputError, explain
from .tables import Layout, read_rows, read_text

_LAYOUT = Layout(
    "earlier checks",
    50_000_000,
    {
        "claim": ["claim", "claimreviewed", "statement", "claimtext", "quote", "text"],
        "rating": ["rating", "verdict", "ruling", "textualrating", "reviewrating", "conclusion", "label"],
        "link": ["link", "url", "reviewurl", "factcheckurl", "address"],
    },
    [{"claim", "rating"}, {"claim", "link"}],
    longest_cell=MAX_NOTE_CHARACTERS,
)


def read_checks(path: Path) -> list[Check]:
    """Raises InputError, naming the place and the cause."""
    text, checks = read_text(path, _LAYOUT), list[Check]()
    for place, fields in _reviews(path, text) if text.lstrip().startswith(("[", "{")) else read_rows(path, _LAYOUT):
        try:
            checks.append(Check.model_validate(fields))
        except ValidationError as error:
            hint = "; a link begins with https://" if any(it["loc"] == ("link",) for it in error.errors()) else ""
            raise InputError(f"{place}: {explain(error)}{hint}") from None
        if len(checks) > MAX_CHECKS:
            raise InputError(f"{path}: more than the limit of {MAX_CHECKS:,} checks")
    if not checks:
        raise InputError(f"{path}: there are no checks in it")
    return checks


def _reviews(path: Path, text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Wherever they stand: alone, in a list, in a `@graph` or in a data feed."""
    found: list[dict[str, str]] = []

    def note(thing: dict[str, object]) -> dict[str, object]:
        if claim := _text(thing.get("claimReviewed")):
            rating = _first(thing.get("reviewRating"))
            names = (
                [rating.get(key) for key in ("alternateName", "name", "ratingValue")]
                if isinstance(rating, dict)
                else []
            )
            found.append(
                {"claim": claim, "rating": next(filter(None, map(_text, names)), ""), "link": _text(thing.get("url"))}
            )
        return thing

    try:
        json.loads(text, object_hook=note)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not JSON ({error})") from None
    return ((f"{path}, review {number}", fields) for number, fields in enumerate(found, 1))


def _first(value: object) -> object:
    """In JSON-LD, any value may be a list of one."""
    return value[0] if isinstance(value, list) and value else value


def _text(value: object) -> str:
    value = _first(value)
    value = value.get("@value") if isinstance(value, dict) else value
    return str(value).strip() if isinstance(value, str | int | float) else ""
