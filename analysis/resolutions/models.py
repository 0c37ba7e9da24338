"""The trained light models."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from ...gguf.llama import Floats
from ..arrays import read
from ..trees import Trees
from .heads import Estimates, Heads
from .matching import Centres
from .reading import Reading
from .tag_features import TagFacts

SHIPPED_FILE = Path(__file__).parent / "weights" / "models.safetensors"


@dataclass(frozen=True)
class Bilingual:
    en: Heads
    fr: Heads

    def estimate(self, reading: Reading) -> Estimates:
        """Each paragraph goes to the heads for its language."""
        languages, parts = np.array(reading.languages), []
        for language in np.unique(languages):
            places = np.flatnonzero(languages == language)
            heads: Heads = getattr(self, language)
            parts.append(heads.estimate([reading.texts[at] for at in places.tolist()], reading.vectors[places]))
        order = np.argsort(np.argsort(languages, kind="stable"))
        return Estimates(*(np.concatenate([getattr(it, f.name) for it in parts])[order] for f in fields(Estimates)))


@dataclass(frozen=True)
class Models:
    heads: Bilingual
    facts: TagFacts
    tags: Trees
    links: Trees
    relations: Trees
    centres: Centres
    # A logistic model's weights for the match features, and then its bias.
    match: Floats


@cache
def load(path: Path = SHIPPED_FILE) -> Models:
    return read(Models, path)
