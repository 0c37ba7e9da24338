from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.schemas.sentences import pieces, sentence_starts

PARTS = ["We win", "taxes", ". ", "? ", ".", " ", "   ", "\n", '"', "(", "“", "Mr. ", "🙂", "北京", "\u00a0"]
texts = st.lists(st.sampled_from(PARTS), max_size=40).map("".join) | st.text(max_size=60)


def test_a_sentence_takes_its_opening_quotation_mark_and_a_title_ends_none():
    text = 'Ask Mr. Lincoln. "Why not?" he said.  Then he left.'
    starts = sentence_starts(text)
    assert (starts[0], starts[-1]) == (text.index('"'), text.index("Then"))


def test_cuts_fall_at_sentence_ends_before_spaces():
    text = "One two three four. Five six seven eight nine ten."
    assert [text[start:end] for start, end in pieces(text, 40)] == ["One two three four.", text[20:]]


@settings(max_examples=300)
@given(texts)
def test_sentences_start_in_order_after_white_space(text):
    starts = sentence_starts(text)
    assert starts == sorted(set(starts))
    assert all(at > 0 and text[at - 1].isspace() and not text[at].isspace() for at in starts)


@settings(max_examples=300)
@given(texts, st.integers(1, 50))
def test_pieces_fit_and_leave_out_only_white_space(text, limit):
    found = pieces(text, limit)
    assert all(0 <= end - start <= limit for start, end in found)
    for (_, end), (start, _) in pairwise([(0, 0), *found, (len(text), len(text))]):
        assert end <= start
        assert not text[end:start].strip()


@given(
    st.lists(st.sampled_from(["a", "we", "must", "spend.", "Why?"]), max_size=40),
    st.integers(8, 50),
    st.sampled_from(" \n"),
)
def test_a_word_that_fits_is_never_cut(words, limit, space):
    text = space.join(words)
    assert [word for start, end in pieces(text, limit) for word in text[start:end].split()] == words
