"""`hustings turns`: the turns that a transcript is read as."""

import argparse

from ..schemas.printing import json_line
from .terminal import put
from .transcripts import add_input_options, read_transcripts


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--times", action="store_true", help="add [offset, seconds] for every cue or word with a time")


def run(options: argparse.Namespace) -> None:
    fields = {"speaker", "text", "start", "end"} | ({"times"} if options.times else set())
    for transcript in read_transcripts(options):
        for number, turn in enumerate(transcript.turns):
            record = turn.model_dump(include=fields) | {"debate": transcript.debate, "turn": number}
            put(json_line(record))
