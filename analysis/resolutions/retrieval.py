"""Stage 2: the tags, and the labelled examples, nearest to each paragraph."""

from collections.abc import Sequence
from dataclasses import dataclass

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


class Retriever:
    def __init__(
        self, embedder: Embeds, inventory: Sequence[Tag], examples: Sequence[Example], settings: Settings
    ) -> None:
        self.inventory, self._examples, self._settings = inventory, examples if settings.examples else (), settings
        full = settings.prototypes == "full"
        names = [f"{tag.dimension} | {tag.category} | {tag.code}" if full else tag.code for tag in inventory]
        self.prototypes = embedder.embed([f"passage: {name}" for name in names])
        self._example_vectors = embed(embedder, [example.text for example in self._examples])

    def offers(self, vectors: Floats) -> list[Offer]:
        settings, offers = self._settings, []
        for to_tags, to_examples in zip(vectors @ self.prototypes.T, vectors @ self._example_vectors.T, strict=True):
            tags = [self.inventory[at] for at in np.argsort(-to_tags)[: settings.retrieved]]
            nearest = np.argsort(-to_examples)[: settings.examples]
            examples = [self._examples[at] for at in nearest if to_examples[at] >= settings.example_similarity]
            offers.append(Offer(tags, examples))
        return offers
