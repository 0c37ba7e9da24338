"""Opens the engine that a model file is for."""

from contextlib import ExitStack
from pathlib import Path

from ..schemas.errors import InputError, ModelError
from .card import read_card
from .jaet import Jaet
from .llama import Model
from .one_pass import OnePass
from .shipped import Engine
from .tagger import Decoding, Tagger


def open_engine(
    path: Path,
    *,
    engine: Engine | None = None,
    prompt: str | None = None,
    decoding: Decoding = "constrained",
    threads: int | None = None,
) -> Tagger:
    """`engine`, if given, is checked against the file. `prompt` replaces the file's own."""
    if prompt is not None and prompt.count("{}") != 1:
        raise InputError(f"the prompt must hold {{}} once, where the turn goes; it does {prompt.count('{}')} times")
    with ExitStack() as on_failure:
        model = Model(path, threads)
        on_failure.callback(model.close)
        card = read_card(model)
        if engine and engine != card.engine:
            raise ModelError(f"{path} is not a model for the {engine} engine")
        tagger: Tagger
        if card.engine == "jaet":
            tagger = Jaet(model, card.model_copy(update={"prompt": prompt or card.prompt}), decoding)
        else:
            tagger = OnePass(model, card)
        on_failure.pop_all()
    return tagger
