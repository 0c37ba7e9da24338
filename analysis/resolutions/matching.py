"""Tags that no model was trained on: how well a text matches their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...gguf.llama import Floats
from .retrieval import Names
from .vectors import unit
from .wording import Language, languages, stems

# Two French texts look this much more alike than they are, even once moved towards English.
_BOTH_FRENCH = 0.08


@dataclass(frozen=True)
class Centres:
    """e5 puts all texts close together. Measured from these fixed means, a cosine says the same in any inventory."""

    text: Floats
    prototype: Floats
    category: Floats
    # e5 knows little French. This affine map, with its offset as the last row, moves French towards its English.
    translation: Floats

    def in_english(self, vectors: Floats, written_in: Sequence[Language]) -> Floats:
        moved, french = vectors.copy(), [language == "fr" for language in written_in]
        moved[french] = unit(vectors[french] @ self.translation[:-1] + self.translation[-1])
        return moved


def match_features(
    texts: Sequence[str], written_in: Sequence[Language], vectors: Floats, names: Names, centres: Centres
) -> Floats:
    """Texts by tags by features: the likeness, how far it trails the best tag's, and the words shared with the name."""
    named_in = languages(names.words)
    prototypes, categories = (centres.in_english(it, named_in) for it in (names.prototypes, names.categories))
    targets = unit(prototypes - centres.prototype) + 2 * unit(categories - centres.category)
    likeness = unit(centres.in_english(vectors, written_in) - centres.text) @ targets.T / 3
    likeness -= _BOTH_FRENCH * np.outer(np.array(written_in) == "fr", np.array(named_in) == "fr")
    named = [{stem for stem in stems(name) if len(stem) > 3} for name in names.words]
    spread = Counter(stem for name in named for stem in name)
    shared = [[min(sum(1 / spread[it] for it in name & said), 1) for name in named] for said in map(_distinct, texts)]
    return np.stack([likeness, likeness - likeness.max(axis=1, keepdims=True), shared], axis=-1, dtype=np.float32)


def _distinct(text: str) -> set[str]:
    return set(stems(text))
