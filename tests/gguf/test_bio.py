from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.bio import spans, viterbi
from hustings.schemas.spans import Span


def allowed(path):
    return all(label % 2 or not label or before in (label - 1, label) for before, label in pairwise([0, *path]))


@given(st.integers(0, 4), st.integers(0, 2**32))
def test_viterbi_finds_the_best_allowed_path(length, seed):
    scores = np.random.default_rng(seed).normal(size=(length, 5))
    best = max(scores[range(length), path].sum() for path in product(range(5), repeat=length) if allowed(path))
    path = viterbi(scores)
    assert allowed(path)
    assert scores[range(length), path].sum() == pytest.approx(best)


def test_a_b_label_starts_a_new_span():
    assert spans([(0, 1), (2, 3), (4, 5), (6, 7)], [1, 2, 3, 0], ["claim", "premise"]) == (
        Span(start=0, end=3, label="claim"),
        Span(start=4, end=5, label="premise"),
    )
