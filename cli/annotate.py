"""`hustings annotate`: a transcript's tags, with no broker."""

import argparse

from ..schemas.inline import render
from ..schemas.spans import Annotation
from ..schemas.speech import Speech
from .engine import add_engine_options, open_tagger
from .terminal import json_line, printable, put
from .transcripts import add_input_options, read_transcripts


def _jsonl(debate: str, number: int, turn: Speech, annotation: Annotation) -> str:
    line = {"debate": debate, "turn": number, **turn.model_dump(exclude={"times"}), **annotation.model_dump()}
    return json_line(line)


def _inline(debate: str, number: int, turn: Speech, annotation: Annotation) -> str:
    return printable(": ".join(filter(None, [turn.speaker, render(turn.text, annotation)])))


_FORMATS = {"jsonl": _jsonl, "inline": _inline}


def chance(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--format", choices=_FORMATS, default="jsonl", help="default: %(default)s")
    parser.add_argument("--min-confidence", type=chance, default=0, metavar="X", help="0 to 1: drop spans with less")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    transcripts = read_transcripts(options)
    numbered = [(each.debate, number, turn) for each in transcripts for number, turn in enumerate(each.turns)]
    with open_tagger(options) as tagger:
        for place, annotation in zip(numbered, tagger.tag([turn for *_, turn in numbered]), strict=True):
            put(_FORMATS[options.format](*place, annotation.at_least(options.min_confidence)))
