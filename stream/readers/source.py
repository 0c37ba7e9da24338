"""One input as text, and the messages that point into it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from ...schemas.errors import InputError, explain

_JSON = re.compile(r'\s*(\{(?!\d+\}|\\)|\[\s*[{\]"\[])|(.*\n){1,3}(\[\s*)?\{\s*"')
_BETWEEN_VALUES = re.compile(r"(?:[\s,]++|(?://|#).*)*+")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]++|\\.)*+"|\{')


@dataclass(frozen=True)
class Source:
    name: str
    # Lines end in "\n".
    text: str
    debate_column: str | None = None

    def fault(self, line: int | None, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    @cached_property
    def is_json(self) -> bool:
        return _JSON.match(self.text) is not None

    @cached_property
    def values(self) -> list[tuple[int, Any]]:
        """(line, value) for one JSON document, or for each of many in a row."""
        decoder = json.JSONDecoder(strict=False)
        found, line, start, end = [], 1, 0, 0
        while (gap := _BETWEEN_VALUES.match(self.text, end)) and gap.end() < len(self.text):
            line, start = line + self.text.count("\n", start, gap.end()), gap.end()
            try:
                value, end = decoder.raw_decode(self.text, start)
            except json.JSONDecodeError as error:
                # A line that is cut short is noticed only on the next one.
                own_line = self.text.startswith('{"', start)
                raise self.fault(line if own_line else error.lineno, f"broken JSON: {error.msg}") from None
            except RecursionError, ValueError:
                raise self.fault(line, "JSON that is nested too deeply or holds too long a number") from None
            found.append((line, value))
        return found

    @cached_property
    def head(self) -> dict[str, Any]:
        """The JSON object that the file opens with, by which a reader knows its format; else empty."""
        first = self.values[0][1] if self.is_json and self.values else None
        return first if isinstance(first, dict) else {}

    def line_of(self, wanted: object) -> int | None:
        """Where one of the objects in `values` opens. Slow, and so only for messages."""
        number = next((n for n, found in enumerate(_objects(self.values)) if found is wanted), None)
        braces = (found.start() for found in _STRING_OR_BRACE.finditer(self.text) if found[0] == "{")
        offset = None if number is None else next(islice(braces, number, None), None)
        return None if offset is None else self.line_at(offset)

    def documents[Model: BaseModel](self, model: type[Model]) -> Iterator[Model]:
        """Each of `values` as a `model`."""
        for line, value in self.values:
            try:
                yield model.model_validate(value)
            except ValidationError as error:
                raise self.fault(self.line_of(_holder(value, error)) or line, explain(error)) from None


def _objects(root: object) -> Iterator[object]:
    pending = [root]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield value
            pending.extend(reversed(value.values()))
        elif isinstance(value, list | tuple):
            pending.extend(reversed(value))


def _holder(value: Any, error: ValidationError) -> object:
    """The innermost object on the path to the first fault."""
    holder = value
    for step in error.errors()[0]["loc"]:
        try:
            value = value[step]
        except LookupError, TypeError:
            break
        holder = value if isinstance(value, dict) else holder
    return holder
