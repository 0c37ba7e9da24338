"""One training run, in one folder: from labelled turns to an adapter and a GGUF."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from transformers.utils import logging

from ...analysis.corpus import LabelledTurn
from ...gguf.confidence import Scales, read_scales
from ...gguf.conversion import check_convertible
from ...gguf.files import base_folder, build
from ...gguf.shipped import SCALES, SHIPPED
from ...schemas.errors import InputError
from .jaet import JaetLearner
from .learner import Learner
from .lessons import lessons
from .loop import Progress, fit
from .one_pass import OnePassLearner
from .recipe import Recipe
from .record import claim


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
    engine = recipe.model.engine
    if engine == "jaet" and not recipe.teacher and not any(turn.arguments_complete for turn in turns):
        raise InputError("the jaet engine learns only from turns whose arguments are marked, and there are none")
    check_convertible(base := base_folder(recipe.model), decoder=engine == "jaet")
    claim(folder, recipe, turns)
    chosen = lessons(recipe, turns, folder, report)
    torch.manual_seed(recipe.seed)
    learner: Learner = OnePassLearner(recipe, base, turns) if engine == "one-pass" else JaetLearner(recipe, base)
    fit(learner, recipe, chosen, folder / "checkpoint.pt", told)
    learner.save(folder, turns)
    # Until there are turns to calibrate on, those of like weights are the best guess.
    return finish(recipe, folder, read_scales(recipe.start or SHIPPED[engine].weights), report)


def finish(recipe: Recipe, folder: Path, scales: Scales, report: Callable[[str], None]) -> Path:
    """Builds the GGUF, with this calibration of its confidence."""
    (folder / SCALES).write_text(scales.model_dump_json(indent=2) + "\n")
    build(replace(recipe.model, trained=folder), path := folder / f"{folder.resolve().name}.gguf", report)
    return path
