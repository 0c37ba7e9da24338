"""`hustings evaluate`: an engine's scores on a labelled corpus."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..analysis.corpus import read_corpus
from .engine import add_engine_options, open_tagger
from .hardware import positive
from .scoring import scored, show_scores


def _for(subject: str) -> ModuleType:
    return import_module(f".evaluate_{subject}", __package__)


def configure(parser: argparse.ArgumentParser) -> None:
    if sys.argv[2:3] in (["resolutions"], ["links"]):
        _for(sys.argv[2]).configure(parser)
        return
    parser.epilog = "Also: hustings evaluate links SPLIT.jsonl, and hustings evaluate resolutions DIR"
    parser.add_argument("corpus", type=Path, metavar="CORPUS.jsonl", help="a turn a line: text, arguments, entities")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")
    parser.add_argument("--limit", type=positive, metavar="N", help="score only the first N turns")
    add_engine_options(parser)


def run(options: argparse.Namespace) -> None:
    if "subject" in options:
        _for(options.subject).run(options)
        return
    gold = read_corpus(options.corpus)[: options.limit]
    with open_tagger(options) as tagger:
        result = scored(tagger, gold)
    if options.format == "json":
        print(json.dumps(result.as_record(), indent=2))
    else:
        show_scores(result)
