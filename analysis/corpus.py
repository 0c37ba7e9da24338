"""Reads a labelled corpus: JSON lines, one turn a line."""

import codecs
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from pydantic import ValidationError, model_validator
from pydantic_core import PydanticCustomError

from ..schemas.errors import InputError, explain
from ..schemas.spans import ARGUMENTS, ENTITIES, Frozen, Span
from ..schemas.speech import Speech


class LabelledTurn(Speech):
    """The spans stand as their annotators left them, so they need not keep to the tag grammar."""

    # Turns of one debate were marked by the same people.
    debate: str | int | None = ""
    arguments: tuple[Span, ...]
    entities: tuple[Span, ...]
    # False where only some of the turn's arguments, or entities, were marked.
    arguments_complete: bool = True
    entities_complete: bool = True

    @model_validator(mode="after")
    def _check_spans(self) -> Self:
        for layer, spans, labels in (("arguments", self.arguments, ARGUMENTS), ("entities", self.entities, ENTITIES)):
            for index, span in enumerate(spans):
                if span.label not in labels:
                    fault = f"the label {span.label!r} is not one of {', '.join(labels)}"
                elif not 0 <= span.start < span.end <= len(self.text):
                    fault = f"{span.start} to {span.end} is not a stretch of the text's {len(self.text)} characters"
                else:
                    continue
                raise PydanticCustomError("span", "{fault}", {"fault": f"{layer}.{index}: {fault}"})
        return self


def read_corpus(path: Path) -> list[LabelledTurn]:
    turns = [turn for _, turn in json_lines(path, LabelledTurn)]
    if not turns:
        raise InputError(f"{path}: no turns; a corpus has a JSON line a turn, with text, arguments and entities")
    return turns


def write_corpus(path: Path, turns: Iterable[LabelledTurn]) -> None:
    """The file gets its name only once it is whole."""
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.writelines(turn.model_dump_json(exclude={"start", "end", "times"}) + "\n" for turn in turns)
    partial.replace(path)


def json_lines[Line: Frozen](path: Path, kind: type[Line]) -> Iterator[tuple[str, Line]]:
    """Each line that is not blank, after its place for a message."""
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if content := line.removeprefix(codecs.BOM_UTF8).strip():
                try:
                    yield f"{path}, line {number}", kind.model_validate_json(content)
                except ValidationError as error:
                    raise InputError(f"{path}, line {number}: {explain(error)}") from None
