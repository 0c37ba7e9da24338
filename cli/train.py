"""`hustings train`: a model of one's own, from labelled turns."""

import argparse
import ctypes
import json
import math
import platform
import time
from dataclasses import replace
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..gguf.hardware import Hardware
from ..gguf.shipped import DEFAULT_ENGINE, HEAD, SHIPPED, Engine
from ..schemas.errors import InputError, ModelError
from ..training.debates.recipe import DEFAULTS, Recipe, continuing
from ..training.debates.sources import read_labelled
from .hardware import count, positive
from .scoring import scored, show_scores
from .terminal import say

if TYPE_CHECKING:
    from ..training.debates.loop import Progress

_OURS = "shipped"
_SECONDS_A_LINE = 30
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", type=Path, metavar="DATA", help="JSON lines, brat, CoNLL or inline tags: a file or a folder")
    add("--out", required=True, type=Path, metavar="DIR", help="for the model; the same command again resumes")
    add("--engine", choices=list(SHIPPED), help=f"default: {DEFAULT_ENGINE}, or that of --from")
    add(
        "--from", dest="start", nargs="?", const=_OURS, metavar="DIR", help=f"go on from a run, or from {_OURS} weights"
    )
    add("--dev", type=Path, metavar="DATA", help="labelled turns to score the model on")
    add("--label", action="append", default=[], metavar="THEIRS=OURS", help="as in MajorClaim=claim; THEIRS= drops it")
    add("--epochs", type=amount, metavar="X", help="default: 5 for one-pass, and 3 for jaet or with --from")
    add("--rate", type=amount, metavar="X", help="the learning rate")
    add("--batch", type=positive, metavar="N", help="tokens a step")
    add("--seed", type=count, metavar="N", help="default: 0")


def run(options: argparse.Namespace) -> None:
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise ModelError("training needs the train extra: make install EXTRAS=train")
    recipe, renames = _recipe(options), dict(map(_rename, options.label))
    turns = [turn for path in options.data for turn in read_labelled(path, renames)]
    dev = options.dev and read_labelled(options.dev, renames)
    _keep_freed_memory()
    from ..gguf.engines import open_engine
    from ..training.debates.run import train

    say(f"Training {recipe.engine} on {len(turns):,} turns")
    path = train(recipe, turns, options.out, _Reporter(), say)
    if dev:
        with open_engine(path, hardware=Hardware(report=say)) as tagger:
            result = scored(tagger, dev)
        (options.out / "scores.json").write_text(json.dumps(result.as_record(), indent=2) + "\n")
        show_scores(result)
    say(f"Use it with --model {path}")


def _recipe(options: argparse.Namespace) -> Recipe:
    engine: Engine = options.engine or DEFAULT_ENGINE
    given = {name: getattr(options, name) for name in ("epochs", "rate", "batch", "seed") if getattr(options, name)}
    if options.start is None:
        return replace(DEFAULTS[engine], **given)
    start = SHIPPED[engine].weights if options.start == _OURS else Path(options.start)
    if not (start / "adapter_model.safetensors").is_file():
        raise InputError(f"--from takes {_OURS} or the --out of a finished run, and {start} holds no adapter")
    engine = "one-pass" if (start / HEAD).exists() else "jaet"
    if options.engine not in (None, engine):
        raise InputError(f"--from: {start} holds weights for the {engine} engine")
    return replace(continuing(engine, start), **given)


def _rename(option: str) -> tuple[str, str]:
    theirs, equals, ours = option.partition("=")
    if not equals:
        raise InputError("--label takes THEIRS=OURS, as in MajorClaim=claim")
    return theirs.strip(), ours.strip()


def _keep_freed_memory() -> None:
    """glibc gives large blocks back after every step, and clearing them again is slow."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, -1)


class _Reporter:
    """Lines and not a bar, since a long run is watched through its log."""

    def __init__(self) -> None:
        self._since, self._losses = -math.inf, list[float]()

    def __call__(self, progress: "Progress") -> None:
        self._losses.append(progress.loss)
        spent = time.monotonic() - self._since
        if spent > _SECONDS_A_LINE or progress.step == progress.steps:
            left = spent / len(self._losses) * (progress.steps - progress.step)
            forecast = f", {timedelta(seconds=round(left))} left" if 0 < left < math.inf else ""
            say(f"Step {progress.step} of {progress.steps}: loss {sum(self._losses) / len(self._losses):.3f}{forecast}")
            self._since, self._losses = time.monotonic(), []
