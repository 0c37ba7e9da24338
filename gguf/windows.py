"""How one-pass cuts a turn's tokens into windows, and finds its words among them. Training does the same."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

_OVERLAP = 96


def shown(text: str) -> str:
    """With a space in front, the first word has the same tokens as it would anywhere else."""
    return f" {text}"


def windows(tokens: int, longest: int) -> list[slice]:
    """As few as will do, of one size, and no larger than they need to be."""
    count = max(-(-(tokens - _OVERLAP) // (longest - _OVERLAP)), 1)
    size = -(-(tokens + (count - 1) * _OVERLAP) // count)
    starts = (min(number * (size - _OVERLAP), tokens - size) for number in range(count))
    return [slice(start, start + size) for start in starts]


def first_tokens(text: str, token_bytes: Iterable[int], offsets: list[int]) -> NDArray[np.intp]:
    """The token in which each offset's character begins. Byte-level tokens spell the shown text exactly."""
    first_bytes = np.flatnonzero(np.frombuffer(shown(text).encode(), np.uint8) & 0xC0 != 0x80)[1:]
    return np.searchsorted(np.cumsum(list(token_bytes)), first_bytes[offsets], side="right")
