"""Stage 5's candidates: the earlier paragraphs that each paragraph might relate to."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...gguf.llama import Floats
from ...schemas.resolutions import ParagraphType
from .settings import Settings

# A row a pair: the places of the later paragraph and of the earlier. Sorted.
Pairs = NDArray[np.intp]

# How many paragraphs back a relation may go, so that time stays linear. The longest in the labelled data goes back 64.
REACH = 256


def candidate_pairs(vectors: Floats, types: Sequence[ParagraphType | None], settings: Settings) -> Pairs:
    """Headings and formulas take no part, and do not count towards the window."""
    typed = np.flatnonzero([kind is not None for kind in types])
    rows, pairs = vectors[typed], []
    for at, later in enumerate(typed):
        first = max(at - REACH, 0)
        similar = first + np.argsort(-np.einsum("ew,w->e", rows[first:at], rows[at]))[: settings.similar]
        earlier = {*range(max(at - settings.window, first), at), *similar}
        pairs += [(later, typed[place]) for place in sorted(earlier)]
    return np.array(pairs, np.intp).reshape(-1, 2)
