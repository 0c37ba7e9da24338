"""Tags a turn that is still being spoken. Only its last sentences are tagged again, so the cost does not grow."""

import re

from rapidfuzz.distance import Prefix

from ..schemas.messages import TaggedTurn
from ..schemas.spans import Annotation

# In characters: about two sentences, which take the default engine a tenth of a second.
_RECENT = 300
# A worker that has fallen further behind than this leaves the gap to the final tags.
_LONGEST = 1200
_SENTENCE_START = re.compile(r"(?<=[a-z\d][.?!] )|(?<=[A-Z]{3}[.?!] )")


def window_start(text: str, earlier: TaggedTurn | None) -> int:
    """Where to start tagging: before anything that has changed, and if possible where nothing is cut in two."""
    changed = Prefix.similarity(text, earlier.text) if earlier else 0
    lowest = max(min(changed - _RECENT // 3, len(text) - _RECENT), len(text) - _LONGEST)
    if lowest <= 0:
        return 0
    highest = lowest + _RECENT // 3
    spans = earlier.arguments + earlier.entities if earlier else ()
    near = [span for span in spans if span.end > lowest - _RECENT]
    sentences = [found.start() for found in _SENTENCE_START.finditer(text, max(lowest - _RECENT // 3, 0), highest)]
    words = [at for at in range(max(lowest - _RECENT // 3, 1), highest) if text[at - 1] == " "]

    def cost(at: int) -> tuple[bool, bool, int]:
        return any(span.start < at < span.end for span in near), at not in sentences, abs(at - lowest)

    return min(words, key=cost, default=lowest)


def joined(text: str, earlier: TaggedTurn | None, start: int, recent: Annotation) -> Annotation:
    """The earlier spans that still stand before `start`, and then `recent`, which is for `text[start:]`."""
    before = earlier or Annotation()
    kept = min(start, Prefix.similarity(text, earlier.text)) if earlier else 0
    return Annotation(
        arguments=(*(s for s in before.arguments if s.end <= kept), *(s.moved(start) for s in recent.arguments)),
        entities=(*(s for s in before.entities if s.end <= kept), *(s.moved(start) for s in recent.entities)),
    )
