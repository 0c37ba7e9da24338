"""The pairs of arguments that might be linked, and what the link model knows of each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...gguf.llama import Floats
from .cues import LEADS, Cued

# How many turns back a link can reach, and how many arguments within a turn.
TURNS_BACK, _NEAR, _FAR = 4, 5, 30
# An argument is also paired with this many of the further ones, and of the earlier turns', that are most like it.
_LIKEST = 2
# The opening of a turn is paired with the close of the one that it answers, whatever their words.
_OPENING, _CLOSE = 2, 3


class Pair(NamedTuple):
    """From an argument of the latest turn to one in the turn that many back."""

    source: int
    back: int
    target: int


def candidates(turns: Sequence[Cued]) -> list[Pair]:
    """`turns` ends with the latest."""
    latest, pairs = turns[-1], list[Pair]()
    earlier = [(back, at) for back in range(1, len(turns)) for at in range(len(turns[-1 - back].spans))[::-1][:_FAR]]
    answered = [(back, at) for back, at in earlier if turns[-1 - back].speaker != latest.speaker][:_CLOSE]
    for source, own in enumerate(latest.terms):
        around = [(0, at) for at in range(max(source - _FAR, 0), min(source + _FAR + 1, len(latest.spans)))]
        targets = [place for place in around if 0 < abs(place[1] - source) <= _NEAR]
        for further in ([place for place in around if abs(place[1] - source) > _NEAR], earlier):
            shared = Counter({(back, at): len(own & turns[-1 - back].terms[at]) for back, at in further})
            targets += [place for place, count in shared.most_common(_LIKEST) if count]
        targets += answered if source < _OPENING else []
        pairs += (Pair(source, *place) for place in dict.fromkeys(targets))
    return pairs


def features(turns: Sequence[Cued], pairs: Sequence[Pair]) -> Floats:
    latest = turns[-1]
    uses = Counter(term for turn in turns for own in turn.terms for term in own)
    claims = np.concatenate([[0], np.cumsum(latest.places[:, 0])]).tolist()
    places, rows, targets = latest.places.tolist(), [], []
    for source, back, target in pairs:
        other = turns[-1 - back]
        ours, theirs = latest.terms[source], other.terms[target]
        shared, first, last = ours & theirs, min(source, target), max(source, target)
        between: tuple[float, ...] = (0,) * 4
        if not back:
            apart = (places[last][column] - places[first][column] for column in (1, 2))
            between = (target - source, claims[last] - claims[first + 1], *apart)
        beside = [latest.terms[at] for at in (source - 1, source + 1) if 0 <= at < len(claims) - 1 and at != target]
        likeness = (len(shared), 2 * len(shared) / max(len(ours) + len(theirs), 1), sum(1 / uses[t] for t in shared))
        openings = zip(latest.openings[source], other.openings[target], strict=False)
        alike = (sum(a == b for a, b in openings), len(theirs & frozenset().union(*beside)))
        rows.append((back, other.speaker == latest.speaker, *between, *likeness, *alike))
        targets.append(other.cues[target])
    sources = np.array([pair.source for pair in pairs])
    following = np.vstack([latest.cues[1:, :LEADS], np.zeros(LEADS, np.float32)])
    return np.hstack([np.array(rows, np.float32), latest.cues[sources], following[sources], np.array(targets)])


def rivalry(pairs: Sequence[Pair], logits: Floats) -> Floats:
    """Each pair's first score, beside those of the pairs that it competes or agrees with."""
    known = dict(zip(pairs, logits.tolist(), strict=True))
    best: dict[int, list[float]] = {}
    drawn: dict[tuple[int, int], float] = {}
    for (source, back, target), logit in known.items():
        best[source] = sorted([*best.get(source, (-9, -9)), logit])[-2:]
        drawn[back, target] = drawn.get((back, target), 0) + 1 / (1 + np.exp(-logit))
    rows = []
    for (source, back, target), logit in known.items():
        rival = best[source][0 if logit == best[source][1] else 1]
        reverse, onward = (-9, -9) if back else (known.get(Pair(target, 0, source), -9), best.get(target, [-9])[-1])
        beside = (known.get(Pair(source + step, back, target), -9) for step in (-1, 1))
        rows.append((logit, logit - rival, reverse, onward, drawn[back, target], drawn.get((0, source), 0), *beside))
    return np.array(rows, np.float32)
