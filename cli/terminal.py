"""Writing to a terminal, where users' text must stay text."""

import sys

# Control characters and bidirectional overrides could redraw the screen. One character stands for one, so offsets hold.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_PRINTABLE = {code: " " if chr(code).isspace() else "\ufffd" for code in _CONTROLS}


def printable(text: str) -> str:
    return text.translate(_PRINTABLE)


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
