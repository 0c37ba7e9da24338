"""`hustings evaluate links`: links between arguments against a corpus's, on true and on predicted spans."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.console import Console

from ..analysis.corpus import LabelledTurn, read_corpus
from ..analysis.notes import labelled
from ..analysis.notes.cues import Cued
from ..analysis.notes.relating import Link, load
from ..schemas.printing import figure
from ..schemas.spans import ARGUMENTS
from .engine import add_engine_options, open_tagger
from .figures import new_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Score the links between arguments, beside the baselines."
    parser.add_argument("subject", choices=["links"], metavar="links")
    parser.add_argument("corpus", type=Path, metavar="SPLIT.jsonl", help="with SPLIT.relations.jsonl beside it")
    parser.add_argument("--true-spans-only", action="store_true", help="run no engine")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")
    add_engine_options(parser)


def with_links(corpus: Path) -> tuple[list[LabelledTurn], labelled.Links]:
    turns = read_corpus(corpus)
    return turns, labelled.read_links(corpus.with_suffix(".relations.jsonl"), turns)


def run(options: argparse.Namespace) -> None:
    turns, truth = with_links(options.corpus)
    systems: dict[str, Callable[[list[Cued]], list[Link]]] = {
        "Hustings": load().links,
        "nearest claim": partial(labelled.nearest_claim, sources=ARGUMENTS),
        "nearest claim, from premises": partial(labelled.nearest_claim, sources=("premise",)),
        "previous argument": labelled.previous_argument,
    }
    windows = list(labelled.recent_turns(turns, turns))
    found = {"true spans": {name: labelled.linked(windows, link) for name, link in systems.items()}}
    if not options.true_spans_only:
        with open_tagger(options) as tagger:
            spans = list(tagger.tag(turns))
        windows = list(labelled.recent_turns(turns, spans))
        own = ((name, labelled.linked(windows, link)) for name, link in systems.items())
        found["predicted spans"] = {name: labelled.on_true_spans(links, spans, turns) for name, links in own}
    scores = {on: {name: labelled.link_scores(truth, its) for name, its in all_.items()} for on, all_ in found.items()}
    if options.format == "json":
        print(json.dumps(scores, indent=2))
        return
    for on, rows in scores.items():
        table = new_table(f"F1 against {len(truth):,} links, on {on}", "", *rows["Hustings"])
        for name, row in rows.items():
            table.add_row(name, *map(figure, row.values()))
        Console(markup=False, highlight=False).print(table)
