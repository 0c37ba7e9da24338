"""What the link model knows of one argument: its place in its turn, its wording, and the words that lead into it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...gguf.llama import Floats
from ...schemas.spans import Span
from .terms import negated, plain, terms

_STOP = re.compile(r"(?<!\bmr)(?<!\bmrs)(?<!\b[a-z])[.?!](?!\d)")
_LEAD = 60
# In the words just before an argument, or at its start.
_LEADS = [
    re.compile(rf"\b(?:{words})\b")
    for words in (
        "because|since",
        "so|therefore|thus|that's why|that is why|as a result",
        "but|yet|however|instead|although|though|while|whereas",
        "and|also|or|too",
        "if|when|unless|whether",
        "now|well|look|let me|you know",
        "first|second|secondly|third|finally|number|another|next",
        "for example|for instance|in fact|fact is|reason",
        "which|who|where",
    )
]
# Anywhere in it.
_WORDINGS = [
    re.compile(pattern)
    for pattern in (
        r"^(?:that|this|it|those|these)\b",
        r"^(?:that|this|it)(?:'s| is| was| would| will)\b",
        r"^(?:he|she|they|his|her|their)\b",
        r"^(?:i|my)\b",
        r"^(?:we|our|let's)\b",
        r"^(?:you|your)\b",
        r"^i (?:\w+ |don't )?(?:think|believe|feel|know|hope)\b",
        r"\b(?:should|must|ought|need|needs|have to|got to|has to|want|wants)\b",
        r"\b(?:will|going to|gonna|would)\b|'ll\b",
        r"\b(?:was|were|had|did|\w{3,}ed)\b",
        r"\d|\b(?:percent|million|billion|trillion|half)\b",
        r"\b(?:said|says|say|saying|talks?|talked|claims?|proposes?|proposed|suggest\w*)\b",
        r"\b(?:opponent|senator|governor|president|administration|mr|he|his|she)\b",
        r"\b(?:wrong|mistake|untrue|false|lie|fail\w*|disagree|bad|worse|worst|unfair|problem|disaster|wrongly)\b",
        r"\b(?:right|good|great|best|better|important|proud|strong|agree|true)\b",
        r"\b(?:lost|losing|unemploy\w*|deficit|debt|poverty|poor|crisis|hurt\w*|threat\w*|danger\w*|kill\w*)\b",
        r"\b(?:change|stop|end|fix|differen\w*|instead|reform)\b",
        r"\b(?:why|because|reason)\b",
        r"\b(?:things?|ways?|reasons|plan|record|issue|question|points?)\b",
    )
]


@dataclass(frozen=True)
class Cued:
    """The arguments of one turn."""

    speaker: str
    spans: Sequence[Span]
    terms: list[frozenset[str]]
    # The first two words of each.
    openings: list[list[str]]
    # For each: whether it is a claim, how many sentences have ended before it, and how many words stand before it
    # outside any argument.
    places: Floats
    cues: Floats


def cued(speaker: str, text: str, spans: Sequence[Span]) -> Cued:
    """`spans` are in order."""
    said = [plain(text[span.start : span.end]) for span in spans]
    ends, starts = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)]
    gaps = [plain(text[end:start]) for end, start in zip(ends, starts, strict=True)]
    stops, sizes = [len(_STOP.findall(gap)) for gap in gaps], [len(gap.split()) for gap in gaps]
    claims = [-1, *(int(span.label == "claim") for span in spans), -1]
    rows = []
    for at, words in enumerate(said):
        lead = " ".join([_STOP.split(gaps[at][-_LEAD:])[-1], *words.split()[:1]])
        place = (
            *claims[at : at + 3],
            at,
            len(spans) - at,
            len(words.split()),
            *stops[at : at + 2],
            *sizes[at : at + 2],
        )
        wording = (negated(words), "?" in gaps[at + 1][:2], *(bool(pattern.search(words)) for pattern in _WORDINGS))
        rows.append((*(bool(pattern.search(lead)) for pattern in _LEADS), *place, *wording))
    places = np.column_stack([claims[1:-1], np.cumsum(stops[:-1]), np.cumsum(sizes[:-1])]).astype(np.float32)
    openings = [words.split()[:2] for words in said]
    return Cued(speaker, spans, [terms(words) for words in said], openings, places, np.array(rows, np.float32))


# Of a row of cues, those that say how an argument is led into.
LEADS = len(_LEADS)
