"""Roll-up captions, which show each line again above the next."""

from collections.abc import Sequence


def repeated_lines(shown: Sequence[str], lines: Sequence[str]) -> int:
    """How many of `lines`, from the first, only repeat the last lines of the caption `shown` before."""
    longest = min(len(shown), len(lines), 8)  # no screen rolls more rows than this
    return next((count for count in range(longest, 0, -1) if list(shown[-count:]) == list(lines[:count])), 0)


def repeated_characters(shown: Sequence[str], lines: Sequence[str]) -> int:
    """The same as an offset into the lines joined by spaces, where the last line shown may also have grown."""
    whole = len(" ".join(lines[: repeated_lines(shown, lines)]))
    for count in range(min(len(shown), len(lines), 8), 0, -1):
        if list(shown[-count:-1]) == list(lines[: count - 1]) and lines[count - 1].startswith(shown[-1] + " "):
            return max(whole, len(" ".join(shown[-count:])))
    return whole
