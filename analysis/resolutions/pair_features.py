"""What the trees are told about two paragraphs that might be related."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...gguf.llama import Floats
from ...schemas.resolutions import ParagraphType
from .candidates import REACH, Pairs
from .heads import Estimates
from .reading import Reading
from .vectors import ranks, unit
from .wording import stems

_MARKERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^.{0,80}\b(?:this|these|such|those|said|same|above|latter|ces?|cet|cette|tel(?:le)?s?|mêmes?)\b",
        r"\b(?:also|likewise|similarly|furthermore|moreover|in addition|aussi|également|en outre|de même)\b",
        r"^(?:when|where|if|in (?:countries|cases|the case)|lorsqu|là où|si |dans les? (?:pays|cas))",
        r"\b(?:however|nevertheless|although|despite|but|toutefois|cependant|néanmoins|bien qu|malgré|mais)\b",
        r"recomm[ae]ndation|convention|d[ée]claration|r[ée]solution",
    )
]


def pair_features(
    reading: Reading, estimates: Estimates, types: Sequence[ParagraphType | None], pairs: Pairs
) -> Floats:
    """A row a pair. A long document is taken a stretch at a time, each with the stretch before it."""
    typed = np.flatnonzero([kind is not None for kind in types])
    places, operative = np.searchsorted(typed, pairs), np.array([kind == "operative" for kind in types])
    blocks: list[Floats] = []
    for start in range(0, len(typed), REACH):
        first = max(start - REACH, 0)
        members: list[int] = typed[first : start + REACH].tolist()
        later, earlier = (places[places[:, 0] // REACH == start // REACH] - first).T
        texts, kinds = [reading.texts[at] for at in members], operative[members]
        own = np.column_stack(
            [
                kinds,
                np.arange(len(members)) - kinds.argmax(),
                [len(text) for text in texts],
                [reading.cues[at].headed for at in members],
                [[bool(marker.search(text)) for marker in _MARKERS] for text in texts],
                estimates.habits[members],
            ]
        )
        sections = np.cumsum([reading.cues[at].headed for at in members])
        columns = [own[later], own[earlier], later - earlier, earlier, len(members) - later]
        columns += [np.array([reading.languages[at] == "fr" for at in members])[later]]
        columns += [np.full(len(later), len(members)), sections[later] - sections[earlier]]
        local, shared = _gram(reading.vectors[members] - reading.vectors[members].mean(axis=0)), _gram(_terms(texts))
        for likeness in (local, shared):
            columns += _standing(likeness, later, earlier)
        for likeness in (_gram(estimates.centred[members]), local + 2 * shared):
            columns += [*_standing(likeness, later, earlier), *_surroundings(likeness, kinds, later, earlier)]
        blocks.append(np.column_stack(columns).astype(np.float32))
    return np.concatenate(blocks)


def _gram(rows: Floats) -> Floats:
    products: Floats = unit(rows) @ unit(rows).T
    return products


def _terms(texts: Sequence[str]) -> Floats:
    """TF-IDF within the document, so that it serves any subject."""
    columns: dict[str, int] = {}
    found = [[columns.setdefault(stem, len(columns)) for stem in stems(text)] for text in texts]
    counts = np.array([np.bincount(np.array(row, int), minlength=len(columns)) for row in found], np.float32)
    weighted: Floats = np.sqrt(counts) * np.log((len(texts) + 1) / (counts > 0).sum(axis=0, dtype=np.float32))
    return weighted


def _standing(likeness: Floats, later: NDArray[np.intp], earlier: NDArray[np.intp]) -> list[Floats]:
    """How alike the two are, and how that compares with the later one's other candidates."""
    before = np.where(np.tri(len(likeness), k=-1, dtype=bool), likeness, -9)
    return [likeness[later, earlier], ranks(before)[later, earlier], before[later, earlier] - before.max(axis=1)[later]]


def _surroundings(
    likeness: Floats, kinds: NDArray[np.bool], later: NDArray[np.intp], earlier: NDArray[np.intp]
) -> list[Floats]:
    """How central each is, how it stands to its neighbours, and what lies between the two."""
    size, here = len(likeness), likeness[later, earlier]
    before = np.where(np.tri(size, k=-1, dtype=bool), likeness, -9)
    best_of_kind = np.array([np.where(kinds == kind, before, -9).max(axis=1) for kind in (False, True)])
    best_since = np.maximum.accumulate(before[:, ::-1], axis=1)[:, ::-1]
    running, previous = np.cumsum(likeness, axis=0), np.maximum(earlier - 1, 0)
    return [
        here - best_of_kind[kinds[earlier].astype(int), later],
        here - best_since[later, earlier + 1],
        ranks(before.T)[earlier, later],
        (running[later, earlier] - running[earlier, earlier]) / (later - earlier).astype(np.float32),
        *likeness.mean(axis=0)[[later, earlier]],
        *likeness[[later, earlier, earlier], [later - 1, previous, earlier + 1]],
        *likeness[
            [later - 1, np.minimum(later + 1, size - 1), later, later], [earlier, earlier, earlier + 1, previous]
        ],
    ]
