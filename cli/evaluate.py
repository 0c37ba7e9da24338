"""`hustings evaluate`: an engine's scores on a labelled corpus."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table

from ..analysis.corpus import read_corpus
from ..analysis.scores import Scores, score
from ..analysis.tokens import Score
from ..schemas.speech import Speech
from .engine import add_engine_options, open_tagger, positive
from .figures import figure, new_table
from .terminal import printable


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
    turns = [Speech(speaker=turn.speaker, text=turn.text) for turn in gold]
    with open_tagger(options) as tagger:
        model, began = tagger.name, time.perf_counter()
        annotations = tagger.tag(turns)
        if sys.stderr.isatty():
            annotations = iter(track(annotations, "Tagging", len(turns), console=Console(stderr=True), transient=True))
        predicted = list(annotations)
        seconds = time.perf_counter() - began
    scores = score(gold, predicted)
    speed = scores.words / seconds
    if options.format == "json":
        print(json.dumps({"model": model, **asdict(scores), "seconds": seconds, "words_per_second": speed}, indent=2))
        return
    console = Console(markup=False, highlight=False)
    console.print(f"{printable(model)}: {scores.turns:,} turns, {scores.words:,} words, {speed:,.0f} words a second")
    if partial := scores.turns - scores.argument_turns:
        console.print(f"Scored for entities only, as their arguments are incomplete: {partial:,} of the turns")
    for table in _tables(scores):
        console.print()
        console.print(table)


def _tables(scores: Scores) -> Iterator[Table]:
    layers = new_table("Token-level BIO, macro-averaged", "layer", "precision", "recall", "F1", "count r")
    for name, layer in (("arguments", scores.arguments), ("entities", scores.entities), ("joint", scores.joint)):
        layers.add_row(f"{name} untyped", *_figures(layer.untyped), figure(scores.correlations.get(name)))
        layers.add_row(f"{name} typed", *_figures(layer.typed))
    yield layers

    labels = new_table("By label", "label", "precision", "recall", "F1", "count r", "tokens")
    labels.caption = "count r: Pearson's r of span counts a turn"
    for name, result in scores.labels.items():
        labels.add_row(name, *_figures(result), figure(scores.correlations[name]), f"{result.tokens:,}")
    yield labels

    rates = new_table("Share of turns", "", "text preserved (TPR)", "well formed (TWR)")
    for name, shares in (("before repair", scores.before_repair), ("after repair", scores.after_repair)):
        rates.add_row(name, figure(shares.tpr), figure(shares.twr))
    yield rates


def _figures(result: Score | None) -> list[str]:
    return [figure(value) for value in ((result.precision, result.recall, result.f1) if result else (None,) * 3)]
