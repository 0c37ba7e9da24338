"""A peer that did less work than ours would make the benchmark meaningless."""

import numpy as np
import pytest

from hustings.peers.batching import in_batches


@pytest.mark.parametrize("lengths", [[], [5], [40, 3, 39, 500, 38, 3]])
def test_padding_never_reaches_the_result(lengths):
    windows = [list(range(10, 10 + length)) for length in lengths]
    states = in_batches(windows, lambda tokens, mask: np.stack([tokens, mask], axis=2))
    assert [rows.tolist() for rows in states] == [[[token, 1] for token in window] for window in windows]
