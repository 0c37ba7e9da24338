"""Everything that decides what a training run makes, apart from its data."""

from dataclasses import dataclass, replace
from pathlib import Path

from ...gguf.shipped import SHIPPED, Engine, Shipped


@dataclass(frozen=True)
class Recipe:
    engine: Engine
    epochs: float
    rate: float
    # Padded tokens in one step.
    batch: int
    # A folder of weights to continue from.
    start: Path | None = None
    rank: int = 32
    weight_decay: float = 0.01
    # The last share of the steps, whose weights are averaged.
    averaged: float = 0
    seed: int = 0
    # one-pass: dropout, and the share of tokens hidden from it. Both keep it from learning turns by heart.
    dropout: float = 0
    masked: float = 0

    @property
    def model(self) -> Shipped:
        return SHIPPED[self.engine]


DEFAULTS: dict[Engine, Recipe] = {
    "one-pass": Recipe("one-pass", 5, 5e-4, 1536, weight_decay=0.1, averaged=0.5, dropout=0.1, masked=0.08),
    "jaet": Recipe("jaet", 3, 1e-3, 2048),
}


def continuing(engine: Engine, start: Path) -> Recipe:
    """Weights that are already good need a lighter touch."""
    return replace(DEFAULTS[engine], start=start, epochs=3, rate=2e-4)
