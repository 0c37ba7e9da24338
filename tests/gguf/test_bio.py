from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.bio import spans, viterbi
from hustings.schemas.spans import Span

WORDS = [(0, 1), (2, 3), (4, 5), (6, 7)]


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
    assert spans(WORDS, 1000 * np.eye(5)[[1, 2, 3, 0]], ["claim", "premise"]) == (
        Span(start=0, end=3, label="claim", confidence=1),
        Span(start=4, end=5, label="premise", confidence=1),
    )


@pytest.mark.parametrize(("word", "rival"), [(0, 0), (1, 1), (3, 2)])
def test_doubt_about_the_start_the_inside_or_the_end_lowers_the_confidence(word, rival):
    scores = 50.0 * np.eye(3)[[1, 2, 2, 0]]
    scores[word, rival] = 50 - np.log(3)
    (span,) = spans(WORDS, scores, ["claim"])
    assert span.confidence == pytest.approx(0.75)


def test_doubt_about_the_type_counts_once_and_not_for_each_word():
    scores = 50 * np.eye(5)[[1, 2, 2, 2]] + (50 - np.log(3)) * np.eye(5)[[3, 4, 4, 4]]
    (span,) = spans(WORDS, scores, ["claim", "premise"])
    assert (span.label, span.confidence) == ("claim", pytest.approx(0.75))
