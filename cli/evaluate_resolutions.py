"""`hustings evaluate resolutions`: the shared task's five scores on labelled resolutions, and the ablations."""

import argparse
import json
import time
from dataclasses import asdict, astuple
from pathlib import Path

from rich.console import Console

from ..analysis.resolutions.ablations import ablations
from ..analysis.resolutions.inventory import read_inventory
from ..analysis.resolutions.labelled import labels_of, read_labelled
from ..analysis.resolutions.reading import read
from ..analysis.resolutions.scores import TaskScores, score
from ..analysis.resolutions.settings import Settings
from ..schemas.printing import figure, printable
from .chooser import add_pipeline_options, chosen_llms, open_pipeline
from .figures import new_table

_COLUMNS = ("type\nmacro", "tag\nmicro", "tag\nmacro", "pair\nF1", "relation\nF1")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Score the resolution pipeline as the UZH shared task does."
    parser.add_argument("subject", choices=["resolutions"], metavar="resolutions")
    parser.add_argument("labelled", nargs="+", type=Path, metavar="DIR", help="the task's JSON: folders or files")
    parser.add_argument("--inventory", default="education", metavar="TAGS", help="default: education")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")
    parser.add_argument(
        "--ablations", action=argparse.BooleanOptionalAction, help="default: on, but off for the slow llm chooser"
    )
    add_pipeline_options(parser)


def run(options: argparse.Namespace) -> None:
    documents = [document for path in options.labelled for document in read_labelled(path)]
    truth, generator = [document.labels for document in documents], bool(chosen_llms(options))
    with open_pipeline(options, read_inventory(options.inventory)) as pipeline:
        began = time.perf_counter()
        readings = [read(document.resolution, pipeline.embedder) for document in documents]

        def scores(settings: Settings) -> TaskScores:
            return score(truth, [labels_of(pipeline.decide(reading, settings)) for reading in readings])

        whole, seconds = scores(pipeline.settings), time.perf_counter() - began
        wanted = not generator if options.ablations is None else options.ablations
        varied = ablations(pipeline.settings, generator=generator) if wanted else {}
        ablated = {name: scores(settings) for name, settings in varied.items()}
    paragraphs, chooser = sum(map(len, truth)), pipeline.chooser.name
    if options.format == "json":
        facts = {"chooser": chooser, "documents": len(truth), "paragraphs": paragraphs, "seconds": seconds}
        print(json.dumps(facts | asdict(whole) | {"ablations": {k: asdict(it) for k, it in ablated.items()}}, indent=2))
        return
    console = Console(markup=False, highlight=False)
    pace = f"{seconds / paragraphs:.3f} s a paragraph"
    console.print(f"{len(truth):,} documents, {paragraphs:,} paragraphs, {pace}, by {printable(chooser)}")
    table = new_table("", "", *_COLUMNS)
    for name, result in {"as set": whole, **ablated}.items():
        table.add_row(name, *map(figure, astuple(result)))
    console.print(table)
