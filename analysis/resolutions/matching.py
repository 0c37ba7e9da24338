"""Tags that no model was trained on: how well a text matches their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...gguf.llama import Floats
from .retrieval import Names
from .vectors import unit
from .wording import stems


@dataclass(frozen=True)
class Centres:
    """e5 puts all texts close together. Measured from these fixed means, a cosine says the same in any inventory."""

    text: Floats
    prototype: Floats
    category: Floats


def match_features(texts: Sequence[str], vectors: Floats, names: Names, centres: Centres) -> Floats:
    """Texts by tags by features: the likeness, how far it trails the best tag's, and the words shared with the name."""
    targets = unit(names.prototypes - centres.prototype) + 2 * unit(names.categories - centres.category)
    likeness = unit(vectors - centres.text) @ targets.T / 3
    named = [{stem for stem in stems(name) if len(stem) > 3} for name in names.words]
    spread = Counter(stem for name in named for stem in name)
    shared = [[min(sum(1 / spread[it] for it in name & said), 1) for name in named] for said in map(_distinct, texts)]
    return np.stack([likeness, likeness - likeness.max(axis=1, keepdims=True), shared], axis=-1, dtype=np.float32)


def _distinct(text: str) -> set[str]:
    return set(stems(text))
