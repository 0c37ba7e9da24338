"""How sure a decoder was of each span that it wrote."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..schemas.spans import Span

_TAG = re.compile(rb"<(/?)(\w+)>")


@dataclass
class Writing:
    """An answer's bytes, and how likely its tokens were."""

    text: bytes = b""
    # After each token: how long the text was, and the log of its chance so far.
    ends: list[int] = field(default_factory=lambda: [0])
    totals: list[float] = field(default_factory=lambda: [0.0])

    def add(self, spelling: bytes, log_chance: float) -> None:
        self.text += spelling
        self.ends.append(len(self.text))
        self.totals.append(self.totals[-1] + log_chance)

    def rated(self, spans: Iterable[Span]) -> Iterator[Span]:
        """A span has the chance of every token from its opening tag to the choice to close it.

        Repair may have moved it, so it takes the nearest pair of tags with its label, and 0 if there is none.
        """
        pairs = list(self._pairs())
        for span in spans:
            like = ((abs(place - span.start), chance) for label, place, chance in pairs if label == span.label)
            yield span.rated(min(like, default=(0, 0.0))[1])

    def _pairs(self) -> Iterator[tuple[str, int, float]]:
        """Each one's label, its place among the untagged characters, and its chance."""
        opened: dict[bytes, tuple[int, int]] = {}
        place = done = 0
        for tag in _TAG.finditer(self.text):
            place, done = place + len(self.text[done : tag.start()].decode(errors="replace")), tag.end()
            if not tag[1]:
                opened[tag[2]] = (tag.start(), place)
            elif tag[2] in opened:
                start, at = opened.pop(tag[2])
                before, after = bisect_right(self.ends, start) - 1, bisect_left(self.ends, tag.end(1))
                yield tag[2].decode(), at, math.exp(self.totals[after] - self.totals[before])
