"""Caption text as it was typed, with its times: the part that backspaces can still change."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from operator import itemgetter

from ..readers.fragments import Fragment, join

_KEYS = re.compile(r"(\x08+)|(\s+)|[^\s\x08]+")
_UNPRINTABLE = re.compile(r"[\x00-\x07\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff]")
_OFFSET = itemgetter(0)


@dataclass
class Draft:
    """`text` is single-spaced. Each list is in order of offset."""

    text: str = ""
    times: list[tuple[int, float]] = field(default_factory=list)
    # (offset of its last character, seconds) for the end of each timed caption or word.
    ends: list[tuple[int, float | None]] = field(default_factory=list)
    # Where a caption or a line begins.
    openings: list[int] = field(default_factory=list)
    # (last offset, first offset) of each line that is not speech.
    hidden: list[tuple[int, int]] = field(default_factory=list)
    # (offset, count) for white space that single spacing left out, and that backspaces must still use up.
    spare: list[tuple[int, int]] = field(default_factory=list)

    def copy(self) -> Draft:
        return Draft(self.text, self.times[:], self.ends[:], self.openings[:], self.hidden[:], self.spare[:])

    def open_line(self) -> None:
        if self.text[-1:].strip():
            self.text += " "
        if self.openings[-1:] != [len(self.text)]:
            self.openings.append(len(self.text))

    def write(self, part: Fragment) -> int:
        """Types the part's keys, and returns the first offset that changed."""
        changed, timed = len(self.text), False
        for key in _KEYS.finditer(_UNPRINTABLE.sub("", part.text)):
            if key[1]:
                self._erase(len(key[1]))
                changed = min(changed, len(self.text))
                timed = timed and changed < len(self.text)
            elif key[2]:
                self._space(key[2])
            else:
                if not timed and part.start is not None and (not self.times or self.times[-1][1] != part.start):
                    self.times.append((len(self.text), part.start))
                self.text += key[0]
                timed = True
        if timed and (part.start is not None or part.end is not None):
            self.ends.append((len(self.text.rstrip()) - 1, part.end))
        return changed

    def read(self, start: int, stop: int) -> Fragment:
        """`text[start:stop]` with its times, less the hidden lines."""
        whole = Fragment(self.text, times=tuple(self.times))
        edges = [edge for last, first in self.hidden if start <= first <= last < stop for edge in (first, last + 1)]
        parts = [self._cut(whole, *span) for span in zip([start, *edges[1::2]], [*edges[::2], stop], strict=True)]
        return join(part for part in parts if part.text) if edges else parts[0]

    def since(self, start: int) -> Draft:
        """What is left once the text before `start` is settled."""
        running = self.times[: bisect_right(self.times, start, key=_OFFSET)][-1:]
        return Draft(
            self.text[start:],
            [(0, time) for _, time in running] + [(at - start, time) for at, time in self.times if at > start],
            [(at - start, time) for at, time in self.ends if at >= start],
            [at - start for at in self.openings if at >= start],
            [(last - start, first - start) for last, first in self.hidden if first >= start],
            [(at - start, count) for at, count in self.spare if at >= start],
        )

    def _cut(self, whole: Fragment, start: int, stop: int) -> Fragment:
        part = whole.cut(start, stop)
        ended = bisect_left(self.ends, stop, key=_OFFSET)
        timed = self.times[: bisect_left(self.times, stop, key=_OFFSET)][-1:]
        if not ended or (timed and self.ends[ended - 1][0] < timed[0][0]):  # it stops inside a caption
            ended += 1
        end = self.ends[ended - 1][1] if ended <= len(self.ends) else None
        return replace(part, start=whole.time_at(start), end=end)

    def _space(self, keys: str) -> None:
        spare = len(keys)
        if self.text[-1:].strip():
            self.text += " "
            spare -= 1
        if self.spare and self.spare[-1][0] == len(self.text):
            spare += self.spare.pop()[1]
        if spare:
            self.spare.append((len(self.text), spare))
        if "\n" in keys or "\r" in keys:
            self.open_line()

    def _erase(self, count: int) -> None:
        length = len(self.text)
        while count and self.spare and self.spare[-1][0] > length - count:
            at, spare = self.spare.pop()
            count, length = count - (length - at), at
            if spare > count:
                self.spare.append((at, spare - count))
            count = max(count - spare, 0)
        length = max(length - count, 0)
        self.text = self.text[:length]
        del self.openings[bisect_right(self.openings, length) :]
        for marks in (self.times, self.ends, self.hidden):
            del marks[bisect_left(marks, length, key=_OFFSET) :]
