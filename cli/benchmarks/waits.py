"""How waits are reported."""

from collections.abc import Sequence

import numpy as np


def percentiles(seconds: Sequence[float]) -> tuple[float, float]:
    """The 50th and the 95th, in milliseconds."""
    middle, high = np.percentile(seconds, [50, 95])
    return 1000 * float(middle), 1000 * float(high)
