"""Pairs the words of a copy with those of its source, in time near linear in their number.

A diff of the whole is quadratic, and scatters the last words of a cut or looping copy over the rest of the source.
So runs of equal words are followed from the start, and only the gaps between them go to the diff.
"""

from bisect import bisect_left
from collections import defaultdict

from rapidfuzz.distance import Indel

from .loops import Words, second_round

Pair = tuple[int, int]

_SURE_RUN = 12  # so many equal words in a row are no accident
_MAX_DIFF = 2000  # words a side; the diff's memory is quadratic
_STOPS = frozenset(".?!")


def match(source: Words, copy: Words) -> list[Pair]:
    """(index in `source`, index in `copy`) for each word that was copied, rising in both."""
    for size in (3, 2, 1):
        pairs = _before_loop(source, copy, _follow(source, copy, size))
        if pairs:
            i, j = pairs[0]
            head = [(i - 1 - a, j - 1 - b) for a, b in _fringe(source[:i][::-1], copy[:j][::-1])]
            i, j = pairs[-1]
            tail = [(i + 1 + a, j + 1 + b) for a, b in _fringe(source[i + 1 :], copy[j + 1 :])]
            pairs = head[::-1] + pairs + tail
            # Any two texts share a word or two.
            if size == 3 or 3 * len(pairs) > min(len(source), len(copy)):
                return pairs
    return []


def _follow(source: Words, copy: Words, size: int) -> list[Pair]:
    places = defaultdict(list)
    for at in range(len(source) - size + 1):
        places[source[at : at + size]].append(at)
    pairs: list[Pair] = []
    i = j = 0
    while found := _next_run(source, copy, i, j, size, places):
        a, b = found
        if pairs and b == j:
            _drop_whole_sentences(source, pairs, a - i)
        elif pairs:
            pairs += [(i + x, j + y) for x, y in _diff(source[i:a], copy[j:b])]
        length = _run(source, copy, a, b, len(source))
        pairs += zip(range(a, a + length), range(b, b + length), strict=True)
        i, j = a + length, b + length
    return pairs


def _before_loop(source: Words, copy: Words, pairs: list[Pair]) -> list[Pair]:
    """Drops the chance matches of a repeating tail. Where the speaker repeats too, the matches are dense."""
    kept = bisect_left(pairs, second_round(copy), key=lambda pair: pair[1])
    while 0 < kept < len(pairs) and pairs[kept] == (pairs[kept - 1][0] + 1, pairs[kept - 1][1] + 1):
        kept += 1
    i, j = pairs[kept - 1] if kept else (0, 0)
    return pairs if 2 * (len(pairs) - kept) > min(len(source) - i, len(copy) - j) else pairs[:kept]


def _run(source: Words, copy: Words, i: int, j: int, limit: int) -> int:
    limit = min(limit, len(source) - i, len(copy) - j)
    return next((step for step in range(limit) if source[i + step] != copy[j + step]), limit)


def _next_run(source: Words, copy: Words, i: int, j: int, size: int, places: dict[Words, list[int]]) -> Pair | None:
    """Where the two agree again. A near run beats a far one, and a long run a short one."""
    best, least = None, float("inf")
    tried: set[Words] = set()
    for b in range(j, len(copy) - size + 1):
        added = b - j
        if added / _SURE_RUN >= least:
            break
        if (ahead := copy[b : b + _SURE_RUN]) in tried:
            continue  # a later round of a loop offers nothing better than the first
        tried.add(ahead)
        found = places.get(copy[b : b + size], [])
        first, level = bisect_left(found, i), bisect_left(found, i + added)
        for a in (*found[first : first + 3], *found[max(first, level - 1) : level + 1]):
            distance = max(a - i, added) + abs(a - i - added)
            cost = (distance + 1) / _run(source, copy, a, b, _SURE_RUN)
            if cost < least:
                best, least = (a, b), cost
    return best


def _drop_whole_sentences(source: Words, pairs: list[Pair], dropped: int) -> None:
    """When a dropped sentence begins like the next one, the words that were copied belong to the next."""
    for back, (i, _) in enumerate(reversed(pairs[-_SURE_RUN:]), 1):
        if source[i] in _STOPS or source[i] != source[i + dropped] or i != pairs[-1][0] + 1 - back:
            return
        if i == 0 or source[i - 1] in _STOPS:
            pairs[-back:] = [(a + dropped, b) for a, b in pairs[-back:]]
            return


def _diff(source: Words, copy: Words) -> list[Pair]:
    blocks = Indel.opcodes(source[:_MAX_DIFF], copy[:_MAX_DIFF]).as_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def _fringe(source: Words, copy: Words) -> list[Pair]:
    """Matches beyond the outermost run, for as far as they are too dense to be chance."""
    reach = min(2 * min(len(source), len(copy)) + 1, _MAX_DIFF)
    # The diff prefers the last of equal matches, and the nearest is wanted here.
    near, far = source[:reach], copy[:reach]
    pairs = [(len(near) - 1 - a, len(far) - 1 - b) for a, b in reversed(_diff(near[::-1], far[::-1]))]
    worth = [0, *(4 * count - max(pair) - 1 for count, pair in enumerate(pairs, 1))]
    return pairs[: worth.index(max(worth))]
