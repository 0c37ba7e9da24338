"""One turn for the terminal: in colour, or with inline tags where there is none."""

import time

from rich.text import Text

from ..schemas.inline import render
from ..schemas.printing import printable
from ..schemas.speech import CALENDAR_SECONDS
from ..stream.view import ShownTurn

# The terminal's own palette, which its user has made readable on their background.
_COLOURS = {"claim": "yellow", "premise": "cyan"}


def _clock(seconds: float | None) -> str:
    if seconds is None or not 0 <= seconds < 10 * CALENDAR_SECONDS:
        return ""
    if seconds >= CALENDAR_SECONDS:
        return time.strftime("%H:%M:%S", time.localtime(seconds))
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def _place(turn: ShownTurn) -> str:
    return f"#{turn.event.turn} {_clock(turn.event.start)}".rstrip() + ", corrected" * turn.corrected


def plain_line(turn: ShownTurn) -> str:
    said = ": ".join(filter(None, [turn.event.speaker, render(turn.event.text, turn.annotation)]))
    return printable(f"[{_place(turn)}] {said}")


def heading(turn: ShownTurn) -> Text:
    note = "" if turn.event.final else "  provisional"
    return Text.assemble((printable(turn.event.speaker) or "Unnamed", "bold"), (f"  {_place(turn)}{note}", "dim"))


def speech(turn: ShownTurn, colour: bool) -> Text:
    """Every span has its label in words, and an argument has brackets, so nothing rests on colour alone."""
    if not colour:
        return Text(printable(render(turn.event.text, turn.annotation)))
    text = Text(printable(turn.event.text))
    # At one offset: an entity closes, an argument closes, an argument opens.
    marks: list[tuple[int, int, Text]] = []
    for argument in turn.annotation.arguments:
        style = _COLOURS.get(argument.label, "green")
        text.stylize(style, argument.start, argument.end)
        marks.append((argument.start, 2, Text(f"{printable(argument.label).upper()}[", f"bold {style}")))
        marks.append((argument.end, 1, Text("]", f"bold {style}")))
    for entity in turn.annotation.entities:
        text.stylize("bold underline", entity.start, entity.end)
        marks.append((entity.end, 0, Text(f"‹{printable(entity.label)}›", "magenta")))
    marks.sort(key=lambda mark: mark[:2])
    drawn = Text(style="" if turn.event.final else "dim italic")
    for index, piece in enumerate(text.divide([offset for offset, *_ in marks])):
        drawn.append_text(piece)
        if index < len(marks):
            drawn.append_text(marks[index][2])
    return drawn
