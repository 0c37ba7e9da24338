"""CoNLL: a token a line, then a BIO label for each layer. A blank line ends a turn."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ....analysis.corpus import LabelledTurn
from ....schemas.errors import InputError
from .labels import Labels, as_turn, lines_of

_LABEL = re.compile(r"O|([BI])-(\S+)")
# Tokens that stand against the one before, and those that the next one stands against.
_CLOSING = re.compile(r"[.,;:?!%)\]”’'-]+|['’]\w{1,2}|n['’]t")
_OPENING = re.compile(r"[(\[$£€“’'-]")


def read(path: Path, labels: Labels) -> Iterator[LabelledTurn]:
    """Columns that hold no BIO labels, such as parts of speech, are passed over."""
    rows = ((where, line.split()) for where, line in lines_of(path) if not line.startswith(("# ", "-DOCSTART-")))
    for filled, block in groupby(rows, key=lambda row: bool(row[1])):
        if filled:
            yield _turn(list(block), labels)


def _turn(rows: list[tuple[str, list[str]]], labels: Labels) -> LabelledTurn:
    text, last = "", "("
    found: list[tuple[int, int, str, str]] = []
    # For each column, the place in `found` of the span that an I would continue.
    running: dict[int, int] = {}
    for where, (token, *columns) in rows:
        marks = {number: mark for number, column in enumerate(columns) if (mark := _LABEL.fullmatch(column))}
        if not marks:
            raise InputError(f"{where}: expected a token and then its labels, such as B-claim, I-claim or O")
        text += token if _CLOSING.fullmatch(token) or _OPENING.fullmatch(last) else f" {token}"
        last, before, running = token, running, {}
        for number, (place, label) in ((number, mark.groups()) for number, mark in marks.items() if mark[1]):
            if place == "I" and number in before and found[before[number]][2] == label:
                running[number] = index = before[number]
                found[index] = (found[index][0], len(text), label, where)
            else:
                running[number] = len(found)
                found.append((len(text) - len(token), len(text), label, where))
    return as_turn(text, (span for entry in found for span in labels.span(*entry)))
