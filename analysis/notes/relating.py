"""Chooses the links from the latest turn's arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...gguf.llama import Floats
from ..arrays import read
from ..trees import Trees
from .cues import Cued
from .pairs import Pair, candidates, features, rivalry

SHIPPED_FILE = Path(__file__).parent / "weights" / "relations.safetensors"


class Link(NamedTuple):
    pair: Pair
    attacks: bool
    # The chance that the two are linked, in this direction.
    confidence: float


@dataclass(frozen=True)
class LinkModel:
    # A pair alone; the pair among its rivals; and whether a link is an attack.
    alone: Trees
    among: Trees
    attack: Trees
    # The least confidence within a turn and across turns, and the least chance of an attack.
    least: Floats

    def links(self, turns: Sequence[Cued]) -> list[Link]:
        """`turns` ends with the latest."""
        if not (pairs := candidates(turns)):
            return []
        rows = features(turns, pairs)
        chances = chance(self.among.logits(np.hstack([rows, rivalry(pairs, self.alone.logits(rows)[:, 0])])))
        kept = chosen(pairs, chances, self.least)
        attacks = chance(self.attack.logits(rows[kept])) >= self.least[2]
        return [Link(pairs[at], bool(its), round(float(chances[at]), 3)) for at, its in zip(kept, attacks, strict=True)]


def chance(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits.ravel() / 2)) / 2
    return chances


def chosen(pairs: Sequence[Pair], chances: Floats, least: Floats) -> list[int]:
    """The surest first: for each argument, at most one link within its turn and one across, and none in a circle."""
    targets: dict[tuple[int, bool], int] = {}
    kept = []
    for at in np.argsort(-chances, kind="stable")[: (chances >= least[:2].min()).sum()].tolist():
        source, back, target = pairs[at]
        if chances[at] < least[int(back > 0)] or (source, back > 0) in targets:
            continue
        root = target
        while not back and (root, False) in targets:
            root = targets[root, False]
        if back or root != source:
            targets[source, back > 0] = target
            kept.append(at)
    return sorted(kept)


@cache
def load(path: Path = SHIPPED_FILE) -> LinkModel:
    return read(LinkModel, path)
