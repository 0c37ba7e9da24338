"""The runs that made each shipped model. Each goes on from the one before."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...gguf.shipped import Engine
from .recipe import DEFAULTS, Recipe


def shipped_stages(engine: Engine, one_pass_file: Callable[[], Path]) -> list[Recipe]:
    usual = DEFAULTS[engine]
    if engine == "jaet":
        taught = replace(usual, batch=1536, teacher=one_pass_file())
        return [
            replace(usual, epochs=1.1, rate=1.5e-3),
            replace(taught, epochs=0.3, rate=7e-4),
            replace(taught, epochs=0.4, rate=5e-4, seed=1),
        ]
    return [
        replace(usual, epochs=4, rate=6e-4, weight_decay=0.01, averaged=0, dropout=0, masked=0),
        replace(usual, epochs=2, averaged=0.5),
        replace(usual, epochs=1.5, loosened=True, rank=16, seed=1, lean=(0, 0.1, 0.4, -0.1, 0.2)),
    ]
