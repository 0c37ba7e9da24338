"""Speech with no speakers, cut into passages that a reader can take in."""

# ruff: noqa: SIM905  (word lists read better as text)
import re
from collections.abc import Iterator, Mapping

from .fragments import Fragment

FEWEST_WORDS, MOST_WORDS = 40, 120

_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)(?<!\b[A-Z])[.?!…][\"'”’)]*$")
_OPENERS = frozenset("so but now well okay look let's thank first second finally".split())
_LEAD_INS = frozenset("a an the of to in on at for with and or but that is are was my our your their i we".split())


def passages(speech: Fragment, pauses: Mapping[int, float]) -> Iterator[Fragment]:
    """Cuts at a sentence's end, else at the longest pause, else before a word that opens a thought.

    `pauses` has the seconds of silence, if any, at each offset where the source begins a new line or cue.
    """
    text = speech.text
    starts = [word.start() for word in re.finditer(r"\S+", text)] + [len(text)]

    def merit(index: int) -> float:
        before, at, after = starts[index - 1 : index + 2]
        last, following = text[before:at].rstrip(), text[at:after].rstrip()
        earlier, later = speech.time_at(before), speech.time_at(at)
        # Where only cues have times, the step between two of them is no pause.
        timed = earlier is not None and later is not None and earlier != speech.time_at(starts[index - 2])
        return (
            10 * bool(_SENTENCE_END.search(last[-12:]))
            + (min((later or 0) - (earlier or 0), 4) if timed else min(pauses.get(at, 0), 4))
            + 0.3 * (at in pauses)
            + 0.5 * (following.lower() in _OPENERS)
            - (last.lower() in _LEAD_INS)
        )

    first, words = 0, len(starts) - 1
    while words - first > MOST_WORDS:
        window = range(first + FEWEST_WORDS, min(first + MOST_WORDS, words - FEWEST_WORDS) + 1)
        middle = window[len(window) // 2]
        cut = max((merit(index) - abs(index - middle) / 200, index) for index in window)[1]
        yield speech.cut(starts[first], starts[cut])
        first = cut
    yield speech.cut(starts[first], len(text))
