"""What a worker has to tell the user of `serve`. All else that it prints stays in its log."""

from functools import cache

from .terminal import say

_MARK = "notice: "


@cache
def notify(line: str) -> None:
    """Each line once, however often the work is tried again."""
    say(_MARK + line)


def relay(line: str) -> None:
    """Says a line of a worker's output, if it is a notice."""
    if line.startswith(_MARK):
        say(line.removeprefix(_MARK))
