"""The paper's format: a turn a line, with its tags in the text."""

import re
from collections.abc import Iterator
from pathlib import Path

from ....analysis.corpus import LabelledTurn
from ....schemas.errors import InputError
from ....schemas.inline import parse
from ....schemas.spans import ARGUMENTS, ENTITIES
from .labels import Labels, as_turn, lines_of

_TAG = re.compile(rf"</?(?:{'|'.join(ARGUMENTS + ENTITIES)})>", re.IGNORECASE)
_OTHER_CLOSER = re.compile(r"</(\w+)>")


def read(path: Path, labels: Labels) -> Iterator[LabelledTurn]:
    """Labels for training must be right, so damaged tags are refused and not repaired."""
    for where, line in lines_of(path):
        for theirs in set(_OTHER_CLOSER.findall(_TAG.sub("", line))):
            ours = "".join(rf"<\1{span.label}>" for span in labels.span(0, 0, theirs, where))
            line = re.sub(rf"<(/?){theirs}>", ours, line)
        text = _TAG.sub("", line)
        try:
            spans = parse(_TAG.sub(lambda tag: tag[0].lower(), line), text)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        yield as_turn(text, spans.arguments + spans.entities)
