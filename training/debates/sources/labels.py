"""A corpus's own labels as ours, and its lines as turns."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ....analysis.corpus import LabelledTurn
from ....schemas.encoding import text_of
from ....schemas.errors import InputError
from ....schemas.spans import ARGUMENTS, ENTITIES, USUAL_LABELS, Span
from ..editing import cut

SPEAKER = re.compile(r"\s*([^\W\d_a-z][^a-z:]{0,59}|[^a-z:]{0,20}Ma?c[^a-z:]{1,40}):\s+")


class Labels:
    def __init__(self, renames: Mapping[str, str]) -> None:
        """A label that is renamed to nothing is dropped."""
        self._ours = {label: label for label in ARGUMENTS + ENTITIES}
        for theirs, ours in renames.items():
            if ours and ours.lower() not in ARGUMENTS + ENTITIES:
                raise InputError(f"--label {theirs}={ours}: ours are {', '.join(ARGUMENTS + ENTITIES)}")
        self._ours |= USUAL_LABELS | {theirs.casefold(): ours.lower() for theirs, ours in renames.items()}

    def span(self, start: int, end: int, label: str, where: str) -> list[Span]:
        ours = self._ours.get(label.casefold())
        if ours is None:
            raise InputError(
                f"{where}: map the label {label!r} with --label {label}=claim, or drop it: --label {label}="
            )
        return [Span(start=start, end=end, label=ours)] if ours else []


def lines_of(path: Path) -> Iterable[tuple[str, str]]:
    """Each line, after its place for a message."""
    text = text_of(path.read_bytes())
    if text is None:
        raise InputError(f"{path}: not a text file")
    return ((f"{path}, line {number}", line) for number, line in enumerate(text.split("\n"), 1))


def as_turn(line: str, spans: Iterable[Span]) -> LabelledTurn:
    """A name in capitals and a colon at the start of the line is the speaker's."""
    ordered = sorted(spans, key=lambda span: span.start)
    label = SPEAKER.match(line)
    turn = LabelledTurn(
        speaker=label[1].strip() if label else "",
        text=line,
        arguments=tuple(span for span in ordered if span.label in ARGUMENTS),
        entities=tuple(span for span in ordered if span.label in ENTITIES),
    )
    start = label.end() if label else len(line) - len(line.lstrip())
    return cut(turn, start, max(len(line.rstrip()), start))
