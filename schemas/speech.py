"""What one speaker said without interruption, and when."""

from bisect import bisect_right

from .spans import Frozen

# The longest turn that passes through Kafka: over four hours of speech. At four bytes a character,
# it still fits the 1 MiB that websocket clients accept by default.
MAX_TURN_CHARACTERS = 250_000
MAX_SPEAKER_CHARACTERS = 200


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
