"""`hustings corpus`: our corpus, from the ElecDeb60to20 release."""

import argparse
from pathlib import Path

from ..analysis.corpus import write_corpus
from ..schemas.errors import InputError
from ..training.debates.sources.elecdeb import SPLITS, is_release, rebuilt
from .terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("release", type=Path, metavar="ELECDEB", help="a clone of ElecDeb60to20")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="gets train, dev and test.jsonl")


def run(options: argparse.Namespace) -> None:
    if not is_release(options.release):
        raise InputError(f"{options.release} is not a folder with ElecDeb60to20's brat files, such as 1_1960.ann")
    paths = {split: options.out / f"{split}.jsonl" for split in SPLITS}
    if taken := [path for path in paths.values() if path.exists()]:
        raise InputError(f"{taken[0]} exists: choose another --out")
    splits = {split: rebuilt(options.release, split, say) for split in SPLITS}
    options.out.mkdir(parents=True, exist_ok=True)
    for split, turns in splits.items():
        write_corpus(paths[split], turns)
        say(f"{paths[split]}: {len(turns):,} turns")
