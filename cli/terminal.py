"""Writing to a terminal, where users' text must stay text."""

import sys

from ..schemas.printing import printable


def put(line: str) -> None:
    """One line of results, at once, and in UTF-8 whatever the locale."""
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def say(line: str) -> None:
    """One line about what the command is doing, apart from its results."""
    print(printable(line), file=sys.stderr, flush=True)


def complain(error: Exception) -> None:
    named = isinstance(error, OSError) and error.filename
    say(
        f"hustings: {error.filename}: {error.strerror}"
        if isinstance(error, OSError) and named
        else f"hustings: {error}"
    )
