"""`hustings evaluate`: an engine's scores on a labelled corpus."""

import argparse
import json
import sys
from pathlib import Path

from ..analysis.corpus import read_corpus
from .engine import add_engine_options, open_tagger
from .hardware import positive
from .scoring import scored, show_scores


def configure(parser: argparse.ArgumentParser) -> None:
    if sys.argv[2:3] == ["resolutions"]:
        from . import evaluate_resolutions

        evaluate_resolutions.configure(parser)
        return
    parser.epilog = "To score resolution analysis: hustings evaluate resolutions DIR"
    parser.add_argument("corpus", type=Path, metavar="CORPUS.jsonl", help="a turn a line: text, arguments, entities")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")
    parser.add_argument("--limit", type=positive, metavar="N", help="score only the first N turns")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    if "labelled" in options:
        from . import evaluate_resolutions

        evaluate_resolutions.run(options)
        return
    gold = read_corpus(options.corpus)[: options.limit]
    with open_tagger(options) as tagger:
        result = scored(tagger, gold)
    if options.format == "json":
        print(json.dumps(result.as_record(), indent=2))
    else:
        show_scores(result)
