"""`hustings annotate`: a transcript's tags, with no broker."""

import argparse
from collections.abc import Iterable

from ..analysis.tagging import tagged
from ..schemas.side_stream import Noted
from ..stream.exports import FORMATS
from .engine import add_engine_options, open_tagger
from .exporting import add_output_options, check_output, write
from .transcripts import add_input_options, read_transcripts


def chance(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_output_options(parser)
    parser.add_argument("--notes", action="store_true", help="jsonl: add links, merged entities, repeats and sentences")
    parser.add_argument("--min-confidence", type=chance, default=0, metavar="X", help="0 to 1: drop spans with less")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    debates = {each.debate: each.turns for each in read_transcripts(options)}
    check_output(options, list(debates))
    with open_tagger(options) as tagger:
        turns: Iterable[Noted] = (Noted(turn.at_least(options.min_confidence)) for turn in tagged(tagger, debates))
        if options.notes or FORMATS[options.format].noted:
            from ..analysis.notes.taker import with_notes

            turns = with_notes(turns)
        write(options, turns)
