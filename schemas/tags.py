"""The grammar of inline tags, and the strict reading of a tagged text against its source."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .spans import ARGUMENTS, ENTITIES, Annotation, Span

TAG = re.compile(f"<(/?)({'|'.join(ARGUMENTS + ENTITIES)})>")
# Speech that spells out tags can be read in several ways. Following only so many keeps the time linear.
_MAX_READINGS = 32

# The labels now open, outermost first.
Nesting = tuple[str, ...]


def after_tag(nesting: Nesting, label: str, closing: bool) -> Nesting | None:
    """What is open after one more tag, or None where the grammar forbids that tag."""
    if closing:
        return nesting[:-1] if nesting[-1:] == (label,) else None
    allowed = not nesting or (label in ENTITIES and nesting[-1] in ARGUMENTS)
    return (*nesting, label) if allowed else None


def layered(spans: Iterable[Span]) -> Annotation:
    """Spans of both layers, sorted into their own."""
    listed = list(spans)
    return Annotation(
        arguments=tuple(span for span in listed if span.label in ARGUMENTS),
        entities=tuple(span for span in listed if span.label in ENTITIES),
    )


class _State(NamedTuple):
    at: int
    nesting: Nesting
    blank: bool  # nothing but white space since a span was opened


class _Trail(NamedTuple):
    """The tags of one reading, newest first, so that readings share their past."""

    at: int
    label: str
    closing: bool
    before: _Trail | None


def read_exactly(tagged: str, text: str) -> Annotation | None:
    """The spans, if `tagged` is `text` with well-formed tags. Of two readings, the one with wider spans wins."""
    readings: dict[_State, _Trail | None] = {_State(0, (), False): None}
    done = 0
    for tag in TAG.finditer(tagged):
        words, done = tagged[done : tag.start()], tag.end()
        closing, label = bool(tag[1]), tag[2]
        following: dict[_State, _Trail | None] = {}
        for state, trail in islice(readings.items(), _MAX_READINGS):
            if not text.startswith(words, state.at):
                continue
            at = state.at + len(words)
            ways: list[tuple[_State, _Trail | None]] = []
            nesting = after_tag(state.nesting, label, closing)
            if nesting is not None and not (closing and state.blank and not words.strip()):
                ways.append((_State(at, nesting, not closing), _Trail(at, label, closing, trail)))
            if text.startswith(tag[0], at):
                ways.insert(0 if closing else 1, (_State(at + len(tag[0]), state.nesting, False), trail))
            for reached, way in ways:
                following.setdefault(reached, way)
        if not following:
            return None
        readings = following
    for state, trail in readings.items():
        if not state.nesting and text[state.at :] == tagged[done:]:
            return _spans(trail)
    return None


def _spans(trail: _Trail | None) -> Annotation:
    spans, ends = [], []
    while trail:
        if trail.closing:
            ends.append(trail.at)
        else:
            spans.append(Span(start=trail.at, end=ends.pop(), label=trail.label))
        trail = trail.before
    return layered(reversed(spans))
