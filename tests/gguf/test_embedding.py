import unicodedata
from pathlib import Path

import numpy as np
import pytest

from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder

# The reference is e5-base-v2 at full precision, with the tokens of Hugging Face's tokenizer.
TEXT = "query: Réaffirmant l’accès à l'école, the Conference urges unbureaucratic co-operation in 2031."
TOKENS = """
101 23032 1024 2128 10354 27972 4630 1048 1521 16222 2229 1037 1048 1005 12431 1010 1996 3034 23876 4895 8569
16416 14194 23671 2522 1011 3169 1999 18540 2487 1012 102
"""
REFERENCE = Path(__file__).parent / "reference" / "e5.npy"


@pytest.fixture(scope="module")
def embedder():
    with open_embedder(cache_folder()) as opened:
        yield opened


def test_tokens_and_embedding_match_the_reference(embedder):
    assert (
        embedder.windows(TEXT)
        == embedder.windows(unicodedata.normalize("NFD", TEXT))
        == [list(map(int, TOKENS.split()))]
    )
    same, other = embedder.embed([TEXT, "query: The Conference urges co-operation."]) @ np.load(REFERENCE)
    assert other < 0.95 < 0.99 < same


def test_the_end_of_a_long_text_counts(embedder):
    start = "query: " + "The committee met again and read the minutes. " * 62
    texts = [start + ending * 30 for ending in ("Malaria kills children. ", "Taxes fund railways. ")]
    assert [len(embedder.windows(text)) for text in texts] == [2, 2]
    likeness = embedder.embed(texts) @ embedder.embed(["query: malaria", "query: railway taxes"]).T
    assert likeness.argmax(axis=0).tolist() == [0, 1]


def test_rows_are_unit_and_do_not_depend_on_their_company(embedder):
    rows = embedder.embed(["", "\ud800 \x00", "[SEP] 漢字", TEXT])
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-5)
    assert rows[3] @ embedder.embed([TEXT])[0] > 0.9999
    assert embedder.embed([]).shape == (0, 768)
