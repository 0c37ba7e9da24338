"""The chooser that needs no generator: trained light models for the education tags, and prototypes for any others."""

from collections.abc import Sequence

import numpy as np

from ...gguf.llama import Floats
from ...schemas.resolutions import RELATIONS, ParagraphType, Relation, Tag
from .candidates import Pairs
from .chooser import Case, Opinion
from .inventory import EDUCATION
from .matching import match_features
from .models import Models
from .pair_features import pair_features
from .tag_features import tag_features
from .vectors import logistic

# Log-odds that a retrieved example adds to each of its tags.
_VOTE = 1.5
# The task's F1 rewards naming the rarer relations a little more often than they are the likeliest.
_RELATION_BIAS = np.log([1.3, 1, 1.3, 1])


def _identity(tag: Tag) -> tuple[str, str]:
    return tag.dimension.casefold(), tag.code.casefold()


_TRAINED = {_identity(tag): column for column, tag in enumerate(EDUCATION)}


class Learned:
    name = "light models on e5 embeddings"

    def __init__(self, models: Models) -> None:
        self._models = models

    def tags(self, case: Case) -> list[Opinion]:
        """The trained models read a paragraph in its document, so loose statements go by prototypes too."""
        inventory = case.retriever.inventory
        known = _TRAINED if case.settings.trained and not case.loose else {}
        trained = {place: known[_identity(tag)] for place, tag in enumerate(inventory) if _identity(tag) in known}
        confidences, sources = np.zeros((len(case.typed), len(inventory)), np.float32), []
        if len(trained) < len(inventory):
            confidences = self._matched(case)
            examples = any(offer.examples for offer in case.offers)
            sources.append("likeness to each tag's name" + " and the nearest examples" * examples)
        if trained:
            confidences[:, list(trained)] = self._trained(case, trained)[:, list(trained.values())]
            sources.append("trees that weigh its embedding, its words, each tag's phrases and the rest of the document")
        source = ", or else by ".join(reversed(sources))
        return [
            Opinion(typed, dict(zip(inventory, row, strict=True)), source)
            if typed.type or trained or case.loose
            else Opinion(typed, {}, "")
            for typed, row in zip(case.typed, confidences.tolist(), strict=True)
        ]

    def relations(
        self, case: Case, types: Sequence[ParagraphType | None], pairs: Pairs
    ) -> list[tuple[Relation, float]]:
        if not len(pairs):
            return []
        features = pair_features(case.reading, case.estimates, types, pairs)
        confidences = logistic(self._models.links.logits(features))[:, 0]
        labels = (self._models.relations.logits(features) + _RELATION_BIAS).argmax(axis=1)
        return [(RELATIONS[label], confidence) for label, confidence in zip(labels, confidences.tolist(), strict=True)]

    def _trained(self, case: Case, columns: dict[int, int]) -> Floats:
        prototypes = self._models.facts.prototypes.copy()
        prototypes[list(columns.values())] = case.retriever.prototypes(case.settings)[list(columns)]
        rows = tag_features(case.reading, case.estimates, self._models.facts, prototypes)
        confidences = np.zeros(rows.weighed.shape, np.float32)
        confidences[rows.weighed] = logistic(self._models.tags.logits(rows.features))[:, 0]
        return confidences

    def _matched(self, case: Case) -> Floats:
        reading, weights = case.reading, self._models.match
        features = match_features(
            reading.texts, reading.vectors, case.retriever.names(case.settings), self._models.centres
        )
        votes = [
            [sum(tag.code in example.codes for example in offer.examples) for tag in case.retriever.inventory]
            for offer in case.offers
        ]
        return logistic(features @ weights[:-1] + weights[-1] + _VOTE * np.array(votes, np.float32))
