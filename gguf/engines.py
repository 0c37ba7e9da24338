"""Opens the engine that a model file is for."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from ..schemas.errors import InputError, ModelError
from .card import read_card
from .hardware import WHOLE_MACHINE, Hardware
from .jaet import Jaet
from .llama import Model
from .names import Names, WithNames
from .one_pass import OnePass
from .placement import placed
from .shipped import Engine
from .tagger import Decoding, Tagger


def open_engine(
    path: Path,
    *,
    engine: Engine | None = None,
    prompt: str | None = None,
    decoding: Decoding = "constrained",
    hardware: Hardware = WHOLE_MACHINE,
    names: Mapping[str, str] | None = None,
) -> AbstractContextManager[Tagger]:
    """`engine`, if given, is checked against the file. `prompt` replaces the file's own. `names` has their labels."""
    if prompt is not None and prompt.count("{}") != 1:
        raise InputError(f"the prompt must hold {{}} once, where the turn goes; it does {prompt.count('{}')} times")

    def bare(model: Model) -> Tagger:
        card = read_card(model)
        if engine and engine != card.engine:
            raise ModelError(f"{path} is not a model for the {engine} engine")
        if card.engine == "jaet":
            return Jaet(model, card.model_copy(update={"prompt": prompt or card.prompt}), decoding)
        return OnePass(model, card)

    def start(model: Model) -> Tagger:
        if not names:
            return bare(model)
        # A tokenizer has a token of its own for each everyday word.
        return WithNames(bare(model), Names(names, lambda word: len(model.tokenize(f" {word}".encode())) == 1))

    return placed(path, hardware, start)
