"""Stretches of speech with their times: what every reader yields, and how they are cut and joined."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from ...schemas.speech import MAX_SPEAKER_CHARACTERS, Speech

_OFFSET = itemgetter(0)


@dataclass(frozen=True, slots=True)
class Fragment:
    """A word, cue, paragraph or row."""

    text: str
    # None: whoever spoke last goes on. "": someone else begins, whom the source does not name.
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    # (offset into `text`, seconds), in order of offset.
    times: tuple[tuple[int, float], ...] = ()
    # Its value in the column that splits a table into debates.
    debate: str = ""
    # A numbered turn, which spans may already refer to: it is neither cleaned nor merged.
    finished: bool = False

    def time_at(self, offset: int) -> float | None:
        before = bisect_right(self.times, offset, key=_OFFSET)
        return self.times[before - 1][1] if before else self.start

    def cut(self, start: int, end: int) -> Fragment:
        """`text[start:end]` with its times, without the space around it."""
        piece = self.text[start:end]
        text = piece.strip()
        if len(text) == len(self.text):
            return self
        start += len(piece) - len(piece.lstrip())
        stop = start + len(text)
        inside = self.times[bisect_left(self.times, start, key=_OFFSET) : bisect_left(self.times, stop, key=_OFFSET)]
        following = bisect_left(self.times, stop, key=_OFFSET)
        return replace(
            self,
            text=text,
            start=self.time_at(start),
            end=self.times[following][1] if following < len(self.times) else self.end,
            times=tuple((offset - start, seconds) for offset, seconds in inside),
        )

    def speech(self) -> Speech:
        times = self.times
        if self.start is not None and not (times and times[0][0] == 0):
            times = ((0, self.start), *times)
        speaker = (self.speaker or "")[:MAX_SPEAKER_CHARACTERS]
        return Speech(speaker=speaker, text=self.text, start=self.start, end=self.end, times=times)


def join(fragments: Iterable[Fragment]) -> Fragment:
    """One fragment by the first one's speaker, with a space between the texts and every time kept."""
    texts: list[str] = []
    times: dict[int, float] = {}
    first = end = None
    at = 0
    for whole in fragments:
        first = first or whole
        fragment = whole.cut(0, len(whole.text))
        # A time with no words, such as a line that holds only a time stamp, goes to the words that follow.
        if fragment.start is not None and fragment.start != next(reversed(times.values()), None):
            times[at] = fragment.start
        if fragment.text:
            times.update((at + offset, seconds) for offset, seconds in fragment.times)
            end = fragment.end if fragment.end is not None or fragment.start is not None else end
            texts.append(fragment.text)
            at += len(fragment.text) + 1
    times.pop(at, None)
    start = next(iter(times.values()), None)
    return replace(first or Fragment(""), text=" ".join(texts), start=start, end=end, times=tuple(times.items()))


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def interleave(channels: Sequence[Sequence[Fragment]]) -> Iterator[Fragment]:
    """Words from separate audio channels, in order of time. Each channel has its own speakers."""
    if len(channels) == 1:
        yield from channels[0]
        return
    phrases: list[list[Fragment]] = []
    for number, words in enumerate(channels):
        # Ordered by phrase, not by word, or two people speaking at once would be shredded.
        for before, word in zip([None, *words], words, strict=False):
            if before is None or before.text.endswith((".", "?", "!")) or (word.start or 0) - (before.end or 0) > 1:
                phrases.append([])
            phrases[-1].append(replace(word, speaker=f"channel {number} {word.speaker or ''}".rstrip()))
    for phrase in sorted(phrases, key=lambda phrase: phrase[0].start or 0):
        yield from phrase
