"""The chooser that needs no generator."""

from collections.abc import Sequence

import numpy as np

from ...schemas.resolutions import ParagraphType, Relation
from .candidates import Pairs
from .chooser import Case, Opinion


class Learned:
    name = "similarity of embeddings"

    def tags(self, case: Case) -> list[Opinion]:
        cosines = case.reading.vectors @ case.retriever.prototypes.T
        lead = cosines - np.median(cosines, axis=1, keepdims=True)
        confidences = 1 / (1 + np.exp(-100 * (lead - 0.05)))
        return [
            Opinion(typed, dict(zip(case.retriever.inventory, row.tolist(), strict=True)), "similarity to their names")
            for typed, row in zip(case.typed, confidences, strict=True)
        ]

    def relations(
        self, case: Case, types: Sequence[ParagraphType | None], pairs: Pairs
    ) -> list[tuple[Relation, float]]:
        vectors = case.reading.vectors
        return [
            (
                "complemental" if types[later] == types[earlier] else "modifying",
                float(np.clip(5 * (vectors[later] @ vectors[earlier] - 0.8), 0, 1) / np.sqrt(later - earlier)),
            )
            for later, earlier in pairs
        ]
