"""Stage 2: the tags, and the labelled examples, nearest to each paragraph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...gguf.llama import Floats
from ...schemas.resolutions import Tag
from .reading import Embeds, embed
from .settings import Settings


@dataclass(frozen=True)
class Example:
    text: str
    codes: frozenset[str]


@dataclass(frozen=True)
class Offer:
    """The closed set for one paragraph, and its examples. Both come nearest first."""

    tags: Sequence[Tag]
    examples: Sequence[Example]
    # The examples' cosines.
    nearness: Sequence[float]


@dataclass(frozen=True)
class Names:
    """For each tag: its prototype, the embedding of its category alone, and its category's words."""

    prototypes: Floats
    categories: Floats
    words: Sequence[str]


def prototype(tag: Tag) -> str:
    return f"passage: {tag.dimension} | {tag.category} | {tag.code}"


class Retriever:
    def __init__(
        self,
        embedder: Embeds,
        inventory: Sequence[Tag],
        examples: Sequence[Example] = (),
        known: Mapping[Tag, Floats] = {},
    ) -> None:
        """`known` has prototypes that need not be embedded again."""
        self.inventory, self._embedder, self._examples = inventory, embedder, examples
        new = iter(embedder.embed([prototype(tag) for tag in inventory if tag not in known]))
        self._full = np.array([known[tag] if tag in known else next(new) for tag in inventory])
        self._example_vectors = embed(embedder, [example.text for example in examples])

    @cached_property
    def _codes(self) -> Floats:
        return self._embedder.embed([f"passage: {tag.code}" for tag in self.inventory])

    @cached_property
    def _categories(self) -> Floats:
        return embed(self._embedder, [tag.category for tag in self.inventory])

    def names(self, settings: Settings) -> Names:
        if settings.prototypes == "full":
            return Names(self._full, self._categories, [tag.category for tag in self.inventory])
        return Names(self._codes, self._codes, [tag.code for tag in self.inventory])

    def prototypes(self, settings: Settings) -> Floats:
        return self._full if settings.prototypes == "full" else self._codes

    def offers(self, vectors: Floats, settings: Settings) -> list[Offer]:
        offers = []
        cosines = vectors @ self.prototypes(settings).T, vectors @ self._example_vectors.T
        for to_tags, to_examples in zip(*cosines, strict=True):
            tags = [self.inventory[at] for at in np.argsort(-to_tags)[: settings.retrieved]]
            nearest = np.argsort(-to_examples)[: settings.examples]
            nearest = nearest[to_examples[nearest] >= settings.example_similarity]
            offers.append(Offer(tags, [self._examples[at] for at in nearest], to_examples[nearest].tolist()))
        return offers
