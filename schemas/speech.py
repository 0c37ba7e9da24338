"""What one speaker said without interruption, and when."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from .spans import Frozen

# The longest turn that passes through Kafka: over four hours of speech. At four bytes a character,
# it still fits the 1 MiB that websocket clients accept by default.
MAX_TURN_CHARACTERS = 250_000
MAX_SPEAKER_CHARACTERS = 200
WORDS_A_SECOND = 3
_CHARACTERS_A_SECOND = 17
# A turn that lasts longer than so many times its words take ends in a pause.
_SLOWEST = 2
# No recording is this long, so such a time counts from 1970.
CALENDAR_SECONDS = 1e9


class Speech(Frozen):
    """Times are seconds on the source's clock. An empty `speaker` is one whom the source does not name."""

    speaker: str = ""
    text: str
    start: float | None = None
    end: float | None = None
    # (offset into `text`, seconds) for each cue or word that has a time, in order of offset.
    times: tuple[tuple[int, float], ...] = ()

    def time_at(self, offset: int) -> float | None:
        """The time of the cue or word in which `text[offset]` falls."""
        before = bisect_right(self.times, offset, key=lambda mark: mark[0])
        return self.times[before - 1][1] if before else self.start

    def spoken_at(self, offset: int) -> float | None:
        """The same, but where only the whole turn has a time, an estimate from how far into it that is."""
        if self.start is None or any(at for at, _ in self.times) or not offset:
            return self.time_at(offset)
        length = len(self.text) / _CHARACTERS_A_SECOND
        if self.end is not None and self.end > self.start:
            length = min(self.end - self.start, _SLOWEST * length)
        return round(self.start + length * offset / len(self.text), 2)


def schedule(turns: Sequence[Speech]) -> Iterator[float]:
    """When each turn begins, in seconds after the first.

    Where the clock is missing, stands still or starts again, the turn before takes as long as its words do.
    """
    due, spoken = 0.0, 0.0
    clock, clock_due = None, 0.0
    for turn in turns:
        if clock is not None and turn.start is not None and turn.start > clock:
            clock, clock_due = turn.start, clock_due + turn.start - clock
            due = max(due, clock_due)
        else:
            due += spoken
            if turn.start is not None and turn.start != clock:
                clock, clock_due = turn.start, due
        yield due
        spoken = len(turn.text.split()) / WORDS_A_SECOND
