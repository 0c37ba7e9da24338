from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.windows import windows


@given(st.integers(0, 20_000))
def test_windows_cover_every_token_with_little_to_spare(tokens):
    found = windows(tokens, 510)
    assert (found[0].start, found[-1].stop) == (0, tokens)
    assert all(window.stop - window.start <= 510 for window in found)
    assert all(96 <= left.stop - right.start <= 96 + len(found) for left, right in pairwise(found))
    assert len(found) == 1 or (len(found) - 1) * (510 - 96) + 96 < tokens
