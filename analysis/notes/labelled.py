"""A corpus with its links, and the scores of links against those."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import groupby
from pathlib import Path

from ...schemas.errors import InputError
from ...schemas.notes import RELATIONS
from ...schemas.spans import Annotation, Frozen, Span
from ..corpus import LabelledTurn, json_lines
from .cues import Cued, cued
from .pairs import TURNS_BACK, Pair
from .relating import Link

# A turn's place in the corpus, and an argument's among that turn's.
Place = tuple[int, int]
Links = dict[tuple[Place, Place], str]


class _Line(Frozen):
    debate: str | int
    source: Place
    target: Place
    label: str


def read_links(path: Path, turns: Sequence[LabelledTurn]) -> Links:
    """Those of support and attack. A line counts its turns from the start of its debate."""
    starts = {turn.debate: at for at, turn in reversed(list(enumerate(turns)))}
    links: Links = {}
    for where, line in json_lines(path, _Line):
        ends = [(starts.get(line.debate, len(turns)) + turn, index) for turn, index in (line.source, line.target)]
        for at, index in ends:
            if not (0 <= at < len(turns) and turns[at].debate == line.debate and 0 <= index < len(turns[at].arguments)):
                raise InputError(f"{where}: the corpus has no such argument")
        if line.label.lower() in RELATIONS:
            links[ends[0], ends[1]] = line.label.lower()
    return links


def recent_turns(turns: Sequence[LabelledTurn], found: Sequence[LabelledTurn | Annotation]) -> Iterator[list[Cued]]:
    """Each turn, after those that its links can reach."""
    for _, debate in groupby(zip(turns, found, strict=True), lambda case: case[0].debate):
        recent: list[Cued] = []
        for turn, spans in debate:
            yield (recent := [*recent[-TURNS_BACK:], cued(turn.speaker, turn.text, spans.arguments)])


def linked(windows: Sequence[list[Cued]], link: Callable[[list[Cued]], list[Link]]) -> Links:
    return {
        ((at, pair.source), (at - pair.back, pair.target)): RELATIONS[attacks]
        for at, window in enumerate(windows)
        for pair, attacks, _ in link(window)
    }


def previous_argument(turns: list[Cued]) -> list[Link]:
    """A baseline: each argument supports the one before it in its turn."""
    return [Link(Pair(at, 0, at - 1), False, 1) for at in range(1, len(turns[-1].spans))]


def nearest_claim(turns: list[Cued], sources: tuple[str, ...]) -> list[Link]:
    """A baseline: each argument with one of those labels supports the nearest other claim in its turn."""
    spans, links = turns[-1].spans, []
    for at, span in enumerate(spans):
        gaps = [(_gap(span, other), to) for to, other in enumerate(spans) if other.label == "claim" and to != at]
        if gaps and span.label in sources:
            links.append(Link(Pair(at, 0, min(gaps)[1]), False, 1))
    return links


def _gap(first: Span, second: Span) -> int:
    return max(first.start - second.end, second.start - first.end)


def on_true_spans(links: Links, found: Sequence[Annotation], turns: Sequence[LabelledTurn]) -> Links:
    """A found span stands for the true one that shares over half of the longer of the two. The rest match nothing."""

    def true(at: int, index: int) -> Place:
        span = found[at].arguments[index]
        for place, other in enumerate(turns[at].arguments):
            if 2 * (min(span.end, other.end) - max(span.start, other.start)) > max(
                s.end - s.start for s in (span, other)
            ):
                return at, place
        return at, -1 - index

    return {(true(*source), true(*target)): label for (source, target), label in links.items()}


def link_scores(truth: Links, found: Links) -> dict[str, float]:
    """F1 over directed pairs. Every true link counts, however far apart its ends are."""

    def f1(true: Set[object], guessed: Set[object]) -> float:
        return 2 * len(true & guessed) / max(len(true) + len(guessed), 1)

    both = (truth, found)
    return {
        "link": f1(*map(set, both)),
        "labelled": f1(*(set(links.items()) for links in both)),
        **{name: f1(*({pair for pair in links if links[pair] == name} for links in both)) for name in RELATIONS},
        "across turns": f1(*({pair for pair in links if pair[0][0] != pair[1][0]} for links in both)),
    }
