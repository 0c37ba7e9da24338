"""`hustings experiments`: the JAET paper's experiments, as Markdown tables."""

import argparse
from pathlib import Path

from ..analysis.corpus import read_corpus
from ..training.experiments.lab import Lab
from ..training.experiments.trials import TRIALS
from .folders import cache_folder
from .hardware import add_hardware_options, amount, chosen_hardware, positive
from .progress import Reporter, ready_to_train

_TRAINING = {"pipelines", "turns"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS", help="a folder with train.jsonl and test.jsonl")
    add("--out", required=True, type=Path, metavar="DIR", help="for models and predictions; a run resumes")
    add("--only", action="append", choices=list(TRIALS), help="may be repeated; default: all")
    add("--words", type=positive, default=2000, metavar="N", help="to score jaet on; one-pass gets more. Default: 2000")
    add("--epochs", type=amount, default=0.02, metavar="X", help="to train each small model for; default: 0.02")
    add("--seeds", type=positive, default=1, metavar="N", help="for the small models and the examples; default: 1")
    add_hardware_options(parser)


def run(options: argparse.Namespace) -> None:
    chosen = options.only or list(TRIALS)
    if _TRAINING.intersection(chosen):
        ready_to_train()
    train, test = (read_corpus(options.corpus / f"{split}.jsonl") for split in ("train", "test"))
    sizes = options.words, options.epochs, options.seeds
    lab = Lab(train, test, options.out, cache_folder(), *sizes, chosen_hardware(options), Reporter)
    for name in chosen:
        for table in TRIALS[name](lab):
            print(table, end="\n\n", flush=True)
