"""Everything that decides what a training run makes, apart from its data."""

from dataclasses import dataclass, replace
from pathlib import Path

from ...gguf.shipped import SHIPPED, Engine, Shipped
from ...schemas.spans import LAYERS


@dataclass(frozen=True)
class Recipe:
    model: Shipped
    epochs: float
    rate: float
    # Padded tokens in one step, or turns if the loss is `by_turn`.
    batch: int
    # A folder of weights to continue from.
    start: Path | None = None
    # Whether to keep only the strongest part of those weights.
    loosened: bool = False
    # A model whose arguments are learnt in place of the corpus's.
    teacher: Path | None = None
    rank: int = 32
    warm_up: int = 20
    weight_decay: float = 0.01
    # The last share of the steps, whose weights are averaged.
    averaged: float = 0
    seed: int = 0
    # Whether turns are augmented, and joined by our passages.
    varied: bool = True
    # one-pass: dropout, and the share of tokens hidden from it. Both keep it from learning turns by heart.
    dropout: float = 0
    masked: float = 0
    # one-pass: added at the end to the logits of O, B-claim, I-claim, B-premise and I-premise.
    lean: tuple[float, ...] = ()
    # jaet: whether each turn counts alike, however long, and whether the base model is held in four bits.
    by_turn: bool = False
    four_bits: bool = False
    # jaet: the layers that an answer has, and those that its input already has.
    written: tuple[str, ...] = LAYERS
    given: tuple[str, ...] = ()


DEFAULTS: dict[Engine, Recipe] = {
    "one-pass": Recipe(SHIPPED["one-pass"], 3, 5e-4, 1536, weight_decay=0.1, averaged=0.6, dropout=0.1, masked=0.08),
    "jaet": Recipe(SHIPPED["jaet"], 3, 1e-3, 2048),
}


def continuing(model: Shipped, start: Path) -> Recipe:
    """Weights that are already good need a lighter touch."""
    return replace(DEFAULTS[model.engine], model=model, start=start, rate=2e-4)
