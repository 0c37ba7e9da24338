"""What the trees are told about a paragraph and an education tag.

No feature names the tag, so what is learnt from the common tags serves the rare ones too.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...gguf.llama import Floats
from .glosses import mentions
from .heads import Estimates
from .inventory import EDUCATION
from .reading import Reading
from .vectors import ranks, unit

_DIMENSIONS = np.unique([tag.dimension for tag in EDUCATION], return_inverse=True)[1]


@dataclass(frozen=True)
class TagFacts:
    """A row an education tag. `reliability` is how often a paragraph with one of its phrases has the tag."""

    prototypes: Floats
    glossed: Floats
    frequency: Floats
    reliability: Floats


@dataclass(frozen=True)
class TagRows:
    """`features` has a row for each true cell of `weighed`, which is paragraphs by tags. The rest stand no chance."""

    weighed: NDArray[np.bool]
    features: Floats


def tag_features(reading: Reading, estimates: Estimates, facts: TagFacts, prototypes: Floats) -> TagRows:
    linear, said = estimates.tags, mentions(reading.texts, reading.languages)
    named, glossed = (estimates.centred @ unit(rows - rows.mean(axis=0)).T for rows in (prototypes, facts.glossed))
    weighed = (ranks(linear) < 14) | (ranks(glossed) < 8) | (said > 0)
    columns: list[NDArray[np.number]] = [said, (said > 0) * facts.reliability]
    columns += [linear - linear.max(axis=1, keepdims=True), _lead(linear)]
    for scores in (linear, glossed, named):
        around = np.pad(scores, ((1, 1), (0, 0)), mode="edge")
        columns += [scores, ranks(scores), scores.mean(axis=0), (around[:-2] + around[2:]) / 2]
    columns += [said.mean(axis=0), facts.frequency, _DIMENSIONS]
    own = [
        (said > 0).sum(axis=1),
        [len(text) for text in reading.texts],
        estimates.operative,
        *([cue.kind == kind for cue in reading.cues] for kind in ("heading", "opening", "enacting")),
        [language == "fr" for language in reading.languages],
    ]
    columns += [np.array(column, np.float32)[:, None] for column in own]
    features = np.column_stack([np.broadcast_to(column, weighed.shape)[weighed] for column in columns])
    return TagRows(weighed, features.astype(np.float32))


def _lead(scores: Floats) -> Floats:
    """Over the best other tag of the same dimension."""
    lead = np.zeros_like(scores)
    for tag, dimension in enumerate(_DIMENSIONS):
        rivals = (dimension == _DIMENSIONS) & (np.arange(len(_DIMENSIONS)) != tag)
        lead[:, tag] = scores[:, tag] - scores[:, rivals].max(axis=1)
    return lead
