"""`hustings repair`: damaged inline tags in, valid ones out, a JSON line at a time."""

import argparse
import codecs
import sys

from pydantic import ValidationError

from ..schemas.errors import InputError, explain
from ..schemas.inline import render
from ..schemas.printing import json_line
from ..schemas.repair import repair
from ..schemas.spans import Frozen
from .terminal import complain, put


class _Request(Frozen):
    text: str
    tagged: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Reads JSON lines {"text": SOURCE, "tagged": MODEL_OUTPUT} on standard input. '
        "Prints a line for each with text, tagged, arguments, entities and repairs."
    )


def run(options: argparse.Namespace) -> int:
    status = 0
    for number, line in enumerate(sys.stdin.buffer, 1):
        line = line.removeprefix(codecs.BOM_UTF8).strip()
        if not line:
            continue
        try:
            request = _Request.model_validate_json(line)
        except ValidationError as error:
            complain(InputError(f"line {number}: {explain(error)}"))
            status = 1
            continue
        annotation = repair(request.text, request.tagged)
        result = {"text": request.text, "tagged": render(request.text, annotation), **annotation.model_dump()}
        put(json_line(result))
    return status
