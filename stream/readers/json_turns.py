"""Turns as JSON objects: one a line, in an array, or in an array inside one object."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from ...schemas.errors import explain
from ...schemas.speech import Speech
from .columns import find_columns, listed, row_fragment
from .fragments import Fragment
from .source import Source


def recognises(source: Source) -> bool:
    return source.is_json


def read(source: Source) -> Iterator[Fragment]:
    for line, value in source.values:
        for row in _rows(value):
            try:
                yield _fragment(row, source.debate_column)
            except ValueError as error:
                cause = explain(error) if isinstance(error, ValidationError) else str(error)
                raise source.fault(source.line_of(row) or line, cause) from None


def _rows(value: Any, depth: int = 3) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not depth or (_is_turn(value) and _has_speaker(value)):
        return [value]
    inside = {
        key: rows
        for key, member in value.items()
        if isinstance(member, dict | list) and any(map(_is_turn, rows := _rows(member, depth - 1)))
    }
    if _is_turn(value):  # its text is either one unnamed turn, or that of all the turns in it
        inside = {key: rows for key, rows in inside.items() if len(rows) > 1 and all(map(_has_speaker, rows))}
    # Beside its turns, a document may list their words again, and hold shorter lists of speakers or chapters.
    words = inside.pop("words", [value])
    return max(inside.values(), key=lambda rows: len(str(rows)), default=words)


def _has_speaker(row: Any) -> bool:
    return isinstance(row, dict) and find_columns(tuple(row)).speaker is not None


def _is_turn(row: Any) -> bool:
    return isinstance(row, dict) and isinstance(row.get(find_columns(tuple(row)).text), str)


def _fragment(row: Any, debate_column: str | None) -> Fragment:
    if not isinstance(row, dict):
        raise ValueError('a turn must be an object, such as {"speaker": "Ana", "text": "Good evening."}')
    columns = find_columns(tuple(row))
    if columns.text is None:
        raise ValueError(f'not a turn, nor a known transcript format: it has no "text", only {listed(row)}')
    if not isinstance(row[columns.text], str):
        raise ValueError(f"{columns.text!r} must be text")
    if isinstance(person := row.get(columns.speaker), dict) and "name" in person:
        row = row | {columns.speaker: person["name"]}
    fragment = row_fragment(row, columns, debate_column)
    # Timed text with no field for a speaker is captions, to be joined. Any other unnamed entry is a turn.
    captions = columns.speaker is None and fragment.start is not None
    speaker = fragment.speaker or (None if captions else "")
    return replace(fragment, speaker=speaker, times=_times(row, fragment.text), finished=type(row.get("turn")) is int)


def _times(row: dict[str, Any], text: str) -> tuple[tuple[int, float], ...]:
    if not row.get("times"):
        return ()
    times = Speech.model_validate({"text": "", "times": row["times"]}).times
    if any(before >= after for before, after in pairwise([-1, *(offset for offset, _ in times), len(text)])):
        raise ValueError('the offsets in "times" must rise, and lie within the text')
    return times
