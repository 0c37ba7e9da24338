"""`hustings train`: a model of one's own, from labelled turns."""

import argparse
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..analysis.confidence import fitted_scales
from ..analysis.corpus import LabelledTurn
from ..analysis.scores import score
from ..gguf.confidence import read_scales
from ..gguf.hardware import Hardware
from ..gguf.shipped import DEFAULT_ENGINE, SHIPPED
from ..schemas.errors import InputError
from ..training.debates.paper import BASES, PAPER, on_base
from ..training.debates.recipe import DEFAULTS, Recipe, continuing
from ..training.debates.record import model_in
from ..training.debates.sources import elecdeb, read_labelled
from ..training.debates.stages import shipped_stages
from .engine import shipped_file
from .hardware import amount, count, positive
from .progress import Reporter, ready_to_train
from .scoring import scored, show_scores
from .terminal import say

_OURS = "shipped"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", nargs="+", type=Path, metavar="DATA", help="JSON lines, brat, CoNLL or inline tags: a file or a folder")
    add("--out", required=True, type=Path, metavar="DIR", help="for the model; the same command again resumes")
    add("--engine", choices=list(SHIPPED), help=f"default: {DEFAULT_ENGINE}, or that of --from, --preset or --base")
    add("--from", dest="start", nargs="?", const=_OURS, metavar="DIR", help=f"go on from a run, or {_OURS} weights")
    add("--preset", choices=["paper", _OURS], help="the JAET paper's recipe, or the one that made our weights")
    add("--base", metavar="MODEL", help=f"jaet: {', '.join(BASES)}, a name on huggingface.co, or a folder")
    add("--teacher", metavar="GGUF", help=f"learn this model's arguments in place of the data's; {_OURS} is one-pass")
    add("--dev", type=Path, metavar="DATA", help="labelled turns to score the model and calibrate its confidence on")
    add("--label", action="append", default=[], metavar="THEIRS=OURS", help="as in MajorClaim=claim; THEIRS= drops it")
    add("--epochs", type=amount, metavar="X", help="default: 3")
    add("--rate", type=amount, metavar="X", help="the learning rate")
    add("--batch", type=positive, metavar="N", help="tokens a step; with --preset paper, turns")
    add("--seed", type=count, metavar="N", help="default: 0")


def run(options: argparse.Namespace) -> None:
    ready_to_train()
    stages, renames = _stages(options), dict(map(_rename, options.label))
    turns = [turn for path in options.data for turn in _read(path, "train", renames)]
    dev = options.dev and _read(options.dev, "dev", renames)
    from ..training.debates.run import train

    start = stages[0].start
    for number, stage in enumerate(stages, 1):
        recipe, out = replace(stage, start=start), options.out / (f"stage-{number}" if number < len(stages) else "")
        place = f", stage {number} of {len(stages)}" if len(stages) > 1 else ""
        say(f"Training {recipe.model.engine} on {len(turns):,} turns{place}")
        path, start = train(recipe, turns, out, Reporter(), say), out
    if dev:
        _score_and_calibrate(recipe, path, dev)
    else:
        say("Its confidence is scaled as that of like weights is; --dev would calibrate it")
    say(f"Use it with --model {path}")


def _score_and_calibrate(recipe: Recipe, path: Path, dev: list[LabelledTurn]) -> None:
    from ..gguf.engines import open_engine
    from ..training.debates.run import finish

    with open_engine(path, hardware=Hardware(report=say)) as tagger:
        result = scored(tagger, dev)
    correction = fitted_scales(dev, result.predicted)
    finish(recipe, path.parent, correction.after(read_scales(path.parent)), say)
    result = replace(result, scores=score(dev, [correction.of(found) for found in result.predicted]))
    path.with_name("scores.json").write_text(json.dumps(result.as_record(), indent=2) + "\n")
    show_scores(result)


def _read(path: Path, split: str, renames: Mapping[str, str]) -> list[LabelledTurn]:
    """From the release that our corpus is made of, only that split: its other debates are for testing."""
    if not elecdeb.is_release(path):
        return read_labelled(path, renames)
    say(f"{path} is ElecDeb60to20: taking its {split} debates, with our entities")
    if turns := elecdeb.rebuilt(path, split, say):
        return turns
    raise InputError(f"{path} has none of the {split} debates")


def _stages(options: argparse.Namespace) -> list[Recipe]:
    """Each goes on from the one before."""
    given = {name: getattr(options, name) for name in ("epochs", "rate", "batch", "seed") if getattr(options, name)}
    if options.teacher:
        given["teacher"] = shipped_file("one-pass") if options.teacher == _OURS else Path(options.teacher)
        given["teacher"].stat()
    if options.preset != _OURS:
        return [replace(_recipe(options), **given)]
    if options.start or options.base:
        raise InputError(f"--preset {_OURS} starts from our base model, so it takes no --from or --base")
    stages = shipped_stages(options.engine or DEFAULT_ENGINE, lambda: shipped_file("one-pass"))
    return [replace(stage, **given) for stage in stages]


def _recipe(options: argparse.Namespace) -> Recipe:
    engine = options.engine
    if options.preset or options.base:
        if engine == "one-pass":
            raise InputError("--preset paper and --base are for the jaet engine, not one-pass")
        engine = "jaet"
    if options.start is None:
        recipe = PAPER if options.preset else DEFAULTS[engine or DEFAULT_ENGINE]
        base = options.base or ("mistral" if options.preset else None)
        return replace(recipe, model=on_base(recipe.model, base)) if base else recipe
    if options.base:
        raise InputError("--from goes on with the base model of its weights, so it takes no --base")
    start = SHIPPED[engine or DEFAULT_ENGINE].weights if options.start == _OURS else Path(options.start)
    model = model_in(start)
    if engine not in (None, model.engine):
        raise InputError(f"--from: {start} holds weights for the {model.engine} engine")
    return replace(PAPER, model=model, start=start) if options.preset else continuing(model, start)


def _rename(option: str) -> tuple[str, str]:
    theirs, equals, ours = option.partition("=")
    if not equals:
        raise InputError("--label takes THEIRS=OURS, as in MajorClaim=claim")
    return theirs.strip(), ours.strip()
