"""Which paragraphs of a resolution a spoken statement speaks to."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ...gguf.llama import Floats
from ...schemas.resolutions import Findings, Link, Resolution
from .linking_stance import stance, stance_features
from .reading import Embeds, embed, read
from .vectors import logistic, unit
from .wording import split_label

WEIGHTS = Path(__file__).with_name("weights") / "linking.safetensors"
LEAST_CONFIDENCE = 0.5
MOST_LINKS = 3
# Stands in for the third-best similarity where a resolution has fewer paragraphs.
_CHANCE_SIMILARITY = 0.1

Weights = Mapping[str, Floats]


@cache
def shipped_weights() -> Weights:
    return load_file(WEIGHTS)


def distinctive(vectors: Floats, weights: Weights) -> Floats:
    """Unit rows, less what all debate speech has in common. e5 alone puts any two texts at a cosine near 0.75."""
    centred = vectors - weights["mean"]
    damped = centred - (centred @ weights["axes"].T * weights["damping"]) @ weights["axes"]
    return unit(damped)


def link_features(similarities: Floats) -> Floats:
    """A row for each paragraph, from one statement's similarities.

    The lead is over the third best, not the second: a preamble and a decision often treat the same matter.
    """
    ranked = np.sort(similarities)[::-1]
    third = ranked[2] if len(ranked) > 2 else _CHANCE_SIMILARITY
    return np.stack([similarities, similarities - ranked[0], similarities - third, np.ones_like(similarities)], axis=1)


def spoken_vectors(embedder: Embeds, texts: Sequence[str]) -> Floats:
    """The words are those that the pipeline embeds for the policy tags, so that one embedding serves both."""
    return embed(embedder, [split_label(text)[1] for text in texts])


class Linker:
    """Each statement is judged alone, so its links never depend on when it was spoken or the resolution attached."""

    def __init__(
        self, embedder: Embeds, resolution: Resolution, findings: Findings, weights: Weights | None = None
    ) -> None:
        self._embedder, self._weights = embedder, weights or shipped_weights()
        reading = read(resolution, embedder)
        # Nobody speaks to a title or a formula, unless a motion is so informal that nothing in it has a type.
        typed = [at for at, finding in enumerate(findings.paragraphs) if finding.type]
        typed = typed or [at for at, text in enumerate(reading.texts) if text]
        self.numbers = [resolution.paragraphs[at].number for at in typed]
        self._texts = [reading.texts[at] for at in typed]
        self._vectors = reading.vectors[typed]
        self._distinctive = distinctive(self._vectors, self._weights)

    def link(self, texts: Sequence[str]) -> list[tuple[Link, ...]]:
        """For each text, the surest link first. An unrelated one has none."""
        if not texts or not self.numbers:
            return [()] * len(texts)
        return [self._links(*each) for each in zip(texts, spoken_vectors(self._embedder, texts), strict=True)]

    def link_features(self, vector: Floats) -> Floats:
        return link_features(self._distinctive @ distinctive(vector, self._weights))

    def stance_features(self, text: str, vector: Floats, at: int) -> Floats:
        mean = self._weights["mean"]
        return stance_features(text, vector - mean, self._texts[at], self._vectors[at] - mean)

    def _links(self, text: str, vector: Floats) -> tuple[Link, ...]:
        confidences = logistic(self.link_features(vector) @ self._weights["link"])
        return tuple(
            Link(
                paragraph=self.numbers[at],
                relation=stance(self.stance_features(text, vector, at) @ self._weights["stance"]),
                confidence=round(float(confidences[at]), 3),
            )
            for at in np.argsort(-confidences, kind="stable")[:MOST_LINKS]
            if confidences[at] >= LEAST_CONFIDENCE
        )
