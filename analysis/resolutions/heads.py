"""Linear models on a paragraph's embedding, its words and its document's words. There is one set a language."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...gguf.llama import Floats
from .vectors import unit
from .wording import stems

# How a paragraph tends to take part in relations, whatever the other paragraph.
HABITS = ("continues", "is continued", "cites the preamble", "is cited from afar", "modifies", "is modified")
_DOCUMENT_WEIGHT = 0.7


@dataclass(frozen=True)
class Estimates:
    """A row a paragraph. `operative` is near 1 for an operative paragraph's wording, and -1 for a preambular's."""

    centred: Floats
    operative: Floats
    habits: Floats
    tags: Floats


def word_keys(text: str) -> Counter[int]:
    """Words are known by a checksum of their stem, one at a time, so the models hold no text."""
    return Counter(zlib.crc32(stem.encode()) for stem in stems(text))


@dataclass(frozen=True)
class Inputs:
    """`keys` are sorted, and `rarity` is their inverse document frequency. `centre` is the mean embedding."""

    keys: NDArray[np.uint32]
    rarity: Floats
    centre: Floats

    def rows(self, texts: Sequence[str], vectors: Floats) -> tuple[Floats, Floats]:
        """A row for each paragraph, and one for their document."""
        terms = np.zeros((len(texts), len(self.keys)), np.float32)
        for row, counts in zip(terms, map(word_keys, texts), strict=True):
            keys = np.array(list(counts), np.uint32)
            places = np.searchsorted(self.keys, keys) % len(self.keys)
            known = self.keys[places] == keys
            row[places[known]] = 1 + np.log(list(counts.values()))[known]
        terms = unit(terms * self.rarity)
        return np.hstack([unit(vectors - self.centre), terms]), _DOCUMENT_WEIGHT * unit(terms.sum(axis=0))


@dataclass(frozen=True)
class Heads(Inputs):
    """The outputs are the type, the habits, and then the tags."""

    paragraph: Floats
    document: Floats
    bias: Floats

    def estimate(self, texts: Sequence[str], vectors: Floats) -> Estimates:
        rows, document = self.rows(texts, vectors)
        outputs = rows @ self.paragraph + document @ self.document + self.bias
        operative, habits, tags = np.split(outputs, [1, 1 + len(HABITS)], axis=1)
        return Estimates(rows[:, : len(self.centre)], operative[:, 0], habits, tags)
