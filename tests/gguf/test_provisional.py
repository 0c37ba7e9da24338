from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.provisional import joined, window_start
from hustings.schemas.messages import TaggedTurn
from hustings.schemas.spans import Annotation, Span

SENTENCE = "The bridge is old and must be rebuilt. "


def tagged(text):
    claims = [Span(start=at, end=at + 37, label="claim") for at in range(0, len(text) - 37, len(SENTENCE))]
    return TaggedTurn(debate="d", turn=0, model="m", text=text, arguments=claims)


def test_a_long_turn_is_tagged_again_only_from_a_recent_sentence():
    text = SENTENCE * 200
    start = window_start(text + "And", tagged(text))
    assert start % len(SENTENCE) == 0
    assert 2 * len(SENTENCE) < len(text) - start < 400


def test_a_correction_is_tagged_again():
    text = SENTENCE * 20
    assert window_start(text[:300] + "X" + text[301:], tagged(text)) < 300


@given(st.integers(0, 3000), st.text("ab .", max_size=2000))
def test_kept_spans_stand_on_unchanged_text_before_the_window(agreed, new):
    earlier = tagged(SENTENCE * 60)
    text = earlier.text[:agreed] + new
    start = window_start(text, earlier)
    assert 0 <= len(text) - start <= 1300
    found = joined(text, earlier, start, Annotation(arguments=[Span(start=0, end=1, label="premise")]))
    assert found.arguments[-1].start == start
    assert all(span.end <= start and text[span.start : span.end] == SENTENCE[:37] for span in found.arguments[:-1])
