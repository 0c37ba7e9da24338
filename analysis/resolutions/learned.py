"""The chooser that needs no generator: trained light models for the education tags, and prototypes for any others."""

from collections.abc import Sequence

import numpy as np

from ...gguf.llama import Floats
from ...schemas.resolutions import RELATIONS, ParagraphType, Relation, Tag
from .candidates import Pairs
from .chooser import Case, Opinion
from .glosses import phrases_in
from .inventory import EDUCATION
from .matching import match_features
from .models import Models
from .pair_features import pair_features
from .tag_features import tag_features
from .vectors import logistic

# The log-odds that an example adds to each of its tags grow between these cosines. In e5, unrelated texts reach 0.78.
_NEAR, _VOTE = (0.78, 0.86), 3.0
# Each labelled resolution keeps to one subject, so the trees would relate any two neighbours. Their confidence fades
# out between these cosines.
_ONE_SUBJECT = (0.75, 0.80)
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
            sources.append("trees that weigh a linear model, each tag's phrases and the paragraphs around")
        source = ", or else by ".join(reversed(sources))
        opinions = []
        for at, (typed, row) in enumerate(zip(case.typed, confidences.tolist(), strict=True)):
            likely = {inventory[it].code: trained[it] for it in trained if row[it] >= case.settings.tag_threshold}
            opinion = Opinion(typed, dict(zip(inventory, row, strict=True)), source, _grounds(case, at, likely))
            # The labelled data tags some formulas, but by name alone a heading or formula is about nothing.
            opinions.append(opinion if typed.type or trained or case.loose else Opinion(typed, {}, ""))
        return opinions

    def relations(
        self, case: Case, types: Sequence[ParagraphType | None], pairs: Pairs
    ) -> list[tuple[Relation, float]]:
        if not len(pairs):
            return []
        features = pair_features(case.reading, case.estimates, types, pairs)
        cosines = [case.reading.vectors[later] @ case.reading.vectors[earlier] for later, earlier in pairs]
        confidences = logistic(self._models.links.logits(features))[:, 0] * np.interp(cosines, _ONE_SUBJECT, (0, 1))
        # Most pairs are far below the threshold, and need no label.
        labels, kept = np.zeros(len(pairs), int), confidences >= case.settings.link_threshold / 2
        labels[kept] = (self._models.relations.logits(features[kept]) + _RELATION_BIAS).argmax(axis=1)
        return [(RELATIONS[label], confidence) for label, confidence in zip(labels, confidences.tolist(), strict=True)]

    def _trained(self, case: Case, columns: dict[int, int]) -> Floats:
        prototypes = self._models.facts.prototypes.copy()
        prototypes[list(columns.values())] = case.retriever.prototypes(case.settings)[list(columns)]
        rows = tag_features(case.reading, case.estimates, self._models.facts, prototypes)
        confidences = np.zeros(rows.weighed.shape, np.float32)
        confidences[rows.weighed] = logistic(self._models.tags.logits(rows.features))[:, 0]
        return confidences

    def _matched(self, case: Case) -> Floats:
        reading, inventory, weights = case.reading, case.retriever.inventory, self._models.match
        features = match_features(
            reading.texts, reading.languages, reading.vectors, case.retriever.names(case.settings), self._models.centres
        )
        logits, columns = features @ weights[:-1] + weights[-1], {tag.code: at for at, tag in enumerate(inventory)}
        for row, offer in zip(logits, case.offers, strict=True):
            for example, vote in zip(offer.examples, np.interp(offer.nearness, _NEAR, (0, _VOTE)), strict=True):
                row[[columns[code] for code in example.codes if code in columns]] += vote
        return logistic(logits)


def _grounds(case: Case, at: int, columns: dict[str, int]) -> dict[str, str]:
    """What the trees were told of these tags by the linear model and by the phrases."""
    linear, phrases = case.estimates.tags[at], phrases_in(case.reading.texts[at], case.reading.languages[at])
    return {
        code: ", ".join([f"linear {linear[column]:.2f}", *(f"“{phrase}”" for tag, phrase in phrases if tag == column)])
        for code, column in columns.items()
    }
