"""Scores a tagger on labelled turns, and shows the scores."""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from rich.console import Console
from rich.progress import track
from rich.table import Table

from ..analysis.corpus import LabelledTurn
from ..analysis.scores import Scores, score
from ..analysis.tokens import Score
from ..gguf.tagger import Tagger
from ..schemas.printing import figure, printable
from ..schemas.spans import Annotation
from ..schemas.speech import Speech
from .figures import new_table


@dataclass(frozen=True)
class Scored:
    model: str
    device: str
    scores: Scores
    seconds: float
    predicted: list[Annotation]

    def as_record(self) -> dict[str, object]:
        timing = {"seconds": self.seconds, "words_per_second": self.scores.words / self.seconds}
        return {"model": self.model, "device": self.device, **asdict(self.scores), **timing}


def scored(tagger: Tagger, gold: Sequence[LabelledTurn]) -> Scored:
    turns = [Speech(speaker=turn.speaker, text=turn.text) for turn in gold]
    began, annotations = time.perf_counter(), tagger.tag(turns)
    if sys.stderr.isatty():
        annotations = iter(track(annotations, "Tagging", len(turns), console=Console(stderr=True), transient=True))
    predicted = list(annotations)
    seconds = time.perf_counter() - began
    return Scored(tagger.name, tagger.device, score(gold, predicted), seconds, predicted)


def show_scores(result: Scored) -> None:
    model, scores, speed = result.model, result.scores, result.scores.words / result.seconds
    console = Console(markup=False, highlight=False)
    console.print(f"{printable(model)}: {scores.turns:,} turns, {scores.words:,} words, {speed:,.0f} words a second")
    if partial := scores.turns - scores.argument_turns:
        console.print(f"Scored for entities only, as their arguments are incomplete: {partial:,} of the turns")
    for table in _tables(scores):
        console.print()
        console.print(table)


def _tables(scores: Scores) -> Iterator[Table]:
    layers = new_table("Token-level BIO, macro-averaged", "layer", "precision", "recall", "F1", "count r", "ECE")
    for name, layer in (("arguments", scores.arguments), ("entities", scores.entities), ("joint", scores.joint)):
        spans = (figure(of.get(name)) for of in (scores.correlations, scores.calibration))
        layers.add_row(f"{name} untyped", *_figures(layer.untyped), *spans)
        layers.add_row(f"{name} typed", *_figures(layer.typed))
    layers.caption = "ECE: expected calibration error of the spans' confidence"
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
