"""What `annotate` and `export` share: the choice of format, and where the result goes."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from ..schemas.errors import InputError
from ..schemas.side_stream import Noted
from ..stream.exports import FORMATS
from .terminal import say


def add_output_options(parser: argparse.ArgumentParser, worked: bool = False) -> None:
    names = [name for name, it in FORMATS.items() if worked or not it.worked]
    parser.add_argument("--format", choices=names, type=str.lower, default="jsonl", help="default: %(default)s")
    parser.add_argument("--out", type=Path, metavar="DIR", help="for a file a debate; default: standard output")


def check_output(options: argparse.Namespace, debates: Sequence[str]) -> None:
    """Before the work, and not after it."""
    chosen = FORMATS[options.format]
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
        if taken := [path for debate in debates if (path := options.out / (debate + chosen.suffix)).exists()]:
            raise InputError(f"{taken[0]} exists: move it, or choose another --out")
    elif len(debates) > 1 and not chosen.several:
        raise InputError(f"a file in {options.format} holds one debate, and there are {len(debates)}: give --out DIR")
    elif chosen.binary and sys.stdout.isatty():
        raise InputError(f"{options.format} is a {chosen.suffix} file, and not for a terminal: give --out DIR")


def write(options: argparse.Namespace, turns: Iterable[Noted]) -> None:
    chosen = FORMATS[options.format]
    if not options.out:
        for part in chosen.write(turns):
            sys.stdout.buffer.write(part)
            sys.stdout.buffer.flush()
        return
    for debate, its in groupby(turns, lambda each: each.turn.debate):
        path = options.out / (debate + chosen.suffix)
        with (partial := path.with_name(f".{path.name}.part")).open("wb") as file:
            file.writelines(chosen.write(its))
        say(f"Wrote {partial.replace(path)}")
