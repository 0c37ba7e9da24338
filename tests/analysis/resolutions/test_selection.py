from dataclasses import replace

import numpy as np

from hustings.analysis.resolutions.candidates import REACH, candidate_pairs
from hustings.analysis.resolutions.selection import select_links, select_tags
from hustings.analysis.resolutions.settings import PAPER
from hustings.schemas.resolutions import Link, Tag

TAGS = [Tag(dimension=code[0], category=code, code=code) for code in ("a1", "a2", "a3", "b1", "c1", "d1", "e1", "f1")]
CONFIDENCES = dict(zip(TAGS, (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.35, 0.2), strict=True))


def codes(offered, **changes):
    return " ".join(tag.code for tag in select_tags(CONFIDENCES, offered, replace(PAPER, **changes)))


def test_threshold_caps_and_closed_set():
    assert codes(TAGS) == "a1 a2 b1 c1 d1"
    assert codes(TAGS, most_tags=9, most_per_dimension=9) == "a1 a2 a3 b1 c1 d1 e1"
    assert codes(TAGS[1:4]) == "a2 a3 b1"
    assert codes(TAGS[1:4], closed_set=False) == codes(TAGS)


def test_the_surest_links_are_kept():
    links = [Link(paragraph=number, relation="supporting", confidence=number / 10) for number in range(10)]
    assert [link.paragraph for link in select_links(links, PAPER)] == [9, 8, 7, 6, 5]
    assert [link.paragraph for link in select_links(links[:6], PAPER)] == [5, 4]


def test_candidates_are_the_window_and_the_most_similar_earlier_paragraphs():
    vectors = np.eye(5, dtype=np.float32)[[0, 1, 2, 3, 4, 1]]
    types = ["preambular", "preambular", "operative", "operative", None, "operative"]
    pairs = candidate_pairs(vectors, types, replace(PAPER, similar=1)).tolist()
    assert [earlier for later, earlier in pairs if later == 5] == [1, 3]
    assert all(earlier < later and 4 not in (earlier, later) for later, earlier in pairs)


def test_candidates_grow_in_step_with_the_document():
    vectors = np.random.default_rng(0).normal(size=(2000, 8)).astype(np.float32)
    pairs = candidate_pairs(vectors, ["operative"] * 2000, PAPER)
    assert len(pairs) <= 7 * 2000
    assert (pairs[:, 0] - pairs[:, 1]).max() == REACH
