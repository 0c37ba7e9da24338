"""One training run, in one folder: from labelled turns to an adapter and a GGUF."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from transformers.utils import logging

from ...analysis.corpus import LabelledTurn
from ...gguf.files import base_folder, build
from ...schemas.errors import InputError
from .jaet import JaetLearner
from .learner import Learner
from .loop import Progress, fit
from .one_pass import OnePassLearner
from .recipe import Recipe
from .sources import read_labelled

_PASSAGES = Path(__file__).with_name("passages.txt")
# Of the user's words. The passages teach entities beyond US elections, and have no arguments.
_PASSAGE_SHARE = 0.09


def train(
    recipe: Recipe,
    turns: Sequence[LabelledTurn],
    folder: Path,
    told: Callable[[Progress], None],
    report: Callable[[str], None],
) -> Path:
    """Returns the GGUF. Given the same again, it goes on from where it was stopped."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    if recipe.engine == "jaet" and not any(turn.arguments_complete for turn in turns):
        raise InputError("the jaet engine learns only from turns whose arguments are marked, and there are none")
    _claim(folder, recipe, turns)
    torch.manual_seed(recipe.seed)
    kind = OnePassLearner if recipe.engine == "one-pass" else JaetLearner
    learner: Learner = kind(recipe, base_folder(recipe.model))
    fit(learner, recipe, [*turns, *_passages(turns)], folder / "checkpoint.pt", told)
    learner.save(folder, turns)
    build(replace(recipe.model, trained=folder), path := folder / f"{folder.resolve().name}.gguf", report)
    return path


def _passages(turns: Sequence[LabelledTurn]) -> list[LabelledTurn]:
    passages = read_labelled(_PASSAGES, {})
    theirs, ours = (sum(len(turn.text.split()) for turn in side) for side in (turns, passages))
    return passages * round(_PASSAGE_SHARE * theirs / ours)


def _claim(folder: Path, recipe: Recipe, turns: Sequence[LabelledTurn]) -> None:
    """A checkpoint is of use only to the run that made it, and nobody's weights are written over."""
    data = hashlib.sha256()
    for turn in turns:
        data.update(turn.model_dump_json().encode())
    record = folder / "run.json"
    run = asdict(recipe) | {"start": recipe.start and str(recipe.start.resolve()), "data": data.hexdigest()}
    if record.exists():
        earlier = json.loads(record.read_bytes())
        if changed := [name for name, value in run.items() if earlier.get(name) != value]:
            raise InputError(f"{folder} holds a run that differs in its {', '.join(changed)}: choose another --out")
    elif folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty: choose another --out")
    else:
        folder.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(run, indent=2) + "\n")
