"""WebVTT captions, with a voice for the speaker and a class for each span."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from html import escape

from ...schemas.messages import TaggedTurn
from ...schemas.printing import printable
from ...schemas.sentences import pieces
from ...schemas.side_stream import Noted
from ...schemas.speech import CALENDAR_SECONDS, WORDS_A_SECOND, schedule

_CUE_CHARACTERS = 120
_HEADER = """WEBVTT

STYLE
::cue(.claim) { color: #f2b95c; font-weight: bold; }
::cue(.premise) { color: #8cc0f5; font-style: italic; }
::cue(.entity) { text-decoration: underline; }

"""


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    spoken = [each.turn for each in turns]
    first = spoken[0].start if spoken else None
    # The recording's own clock is kept, so that the captions fit it. A time of day counts from the first turn.
    lead = first if first is not None and 0 <= first < CALENDAR_SECONDS else 0
    starts = [lead + due for due in schedule(spoken)]
    yield _HEADER.encode()
    for turn, start, following in zip(spoken, starts, [*starts[1:], None], strict=False):
        timed = turn.start is not None and turn.end is not None and turn.end > turn.start
        length = (turn.end or 0) - (turn.start or 0) if timed else len(turn.text.split()) / WORDS_A_SECOND
        if following is not None and following > start:
            length = min(length, following - start)
        yield "".join(_cues(turn, start, length)).encode()


def _cues(turn: TaggedTurn, begins: float, length: float) -> Iterator[str]:
    known = [(at, time - turn.start) for at, time in turn.times if turn.start is not None and at > 0]
    marks = [(0, 0.0), *((at, min(max(time, 0), length)) for at, time in known), (len(turn.text) + 1, length)]
    voice = f"<v {_safe(turn.speaker)}>" if turn.speaker.strip() else ""

    def time(at: int) -> float:
        """Between the nearest times that the source gave."""
        place = bisect_right(marks, at, key=lambda mark: mark[0])
        (before, early), (after, late) = marks[place - 1 : place + 1]
        return begins + early + (late - early) * (at - before) / (after - before)

    for start, end in pieces(turn.text, _CUE_CHARACTERS) if turn.text.strip() else ():
        shown = time(start)
        yield f"{_clock(shown)} --> {_clock(max(time(end), shown + 0.1))}\n{voice}{_tagged(turn, start, end)}\n\n"


def _tagged(turn: TaggedTurn, start: int, end: int) -> str:
    tags = []
    for depth, (spans, classes) in enumerate(((turn.arguments, "c"), (turn.entities, "c.entity")), 1):
        first, last = bisect_right(spans, start, key=lambda s: s.end), bisect_left(spans, end, key=lambda s: s.start)
        for span in spans[first:last]:
            tags += [(max(span.start, start), depth, f"<{classes}.{span.label}>"), (min(span.end, end), -depth, "</c>")]
    parts, done = [], start
    for at, _, tag in [*sorted(tags), (end, 0, "")]:
        parts += [_safe(turn.text[done:at]), tag]
        done = at
    return "".join(parts)


def _safe(text: str) -> str:
    return escape(printable(text), quote=False)


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
