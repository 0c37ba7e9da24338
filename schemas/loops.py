"""Finds where a model began to repeat itself."""

Words = tuple[str, ...]

_MIN_ROUNDS = 3
_RAGGED_END = 2  # the last words may be cut short


def second_round(copy: Words) -> int:
    """Where a repeating tail first repeats, or the end if there is none."""
    backward = copy[:-_RAGGED_END][::-1]
    # The prefix function of Knuth, Morris and Pratt gives the shortest period of each tail in linear time.
    borders = [0] * len(backward)
    length = period = border = 0
    for at in range(1, len(backward)):
        while border and backward[at] != backward[border]:
            border = borders[border - 1]
        border += backward[at] == backward[border]
        borders[at] = border
        if at + 1 >= _MIN_ROUNDS * (at + 1 - border):
            length, period = at + 1, at + 1 - border
    return len(backward) - length + period if length else len(copy)
