"""Turns the tags of an aligned copy into spans of the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal

from .alignment import Alignment
from .dropped import restored
from .edges import Edges
from .marks import Mark
from .pairing import pair
from .spans import ARGUMENTS, ENTITIES, Annotation, Repair, Span
from .tags import Nesting, after_tag, layered


def recover(tagged: str, places: dict[Mark, int], alignment: Alignment) -> Annotation:
    """`places` has each mark's offset in the copy. The spans may still overlap."""
    if not alignment.blocks:
        strays = [_note("stray", 0, f"dropped {mark.written}") for mark in places]
        return Annotation(repairs=tuple(strays[:1]))
    marks = _in_answer(places, alignment)
    at = {mark: (alignment.closing if mark.closing else alignment.opening)(places[mark]) for mark in marks}
    repairs = [_spelling(mark, at[mark]) for mark in marks if mark.written != mark.proper or not mark.label]
    pairs, single = pair(tagged, marks)
    spans = []
    for opener, closer in pairs:
        label = opener.label or closer.label
        start, end = restored(alignment, label, places[opener], places[closer])
        if closer.proper != f"</{label}>":
            repairs.append(_note("mismatched", end, f"closed the {label} at {closer.written}"))
        if start < end:
            spans.append(Span(start=start, end=end, label=label))
        elif alignment.copy[places[opener] : places[closer]].strip():
            repairs.append(_note("invented", end, f"dropped a {label} whose words are not in the text", "text"))
        else:
            repairs.append(_note("empty", end, f"dropped an empty {label}"))
    for mark, span in _completed(alignment.text, spans, {mark: at[mark] for mark in single if mark.label}):
        if span:
            spans.append(span)
            kind, verb = ("unopened", "opened") if mark.closing else ("unclosed", "closed")
            repairs.append(_note(kind, span.start if mark.closing else span.end, f"{verb} the {mark.label}"))
        else:
            repairs.append(_note("stray", at[mark], f"dropped {mark.written}"))
    if not any(change.fault == "tags" for change in repairs) and (mark_out_of_turn := _out_of_turn(marks)):
        repairs.append(_note("crossing", at[mark_out_of_turn], f"{mark_out_of_turn.written} is not properly nested"))
    return layered(spans).model_copy(update={"repairs": tuple(repairs)})


def _note(kind: str, at: int, detail: str, fault: Literal["text", "tags"] = "tags") -> Repair:
    return Repair(kind=kind, fault=fault, at=at, detail=detail)


def _spelling(mark: Mark, at: int) -> Repair:
    kind = "half-written" if not mark.whole else "misspelt" if mark.label else "unknown"
    return _note(kind, at, f"read {mark.written} as {mark.proper}" if mark.label else f"left out {mark.written}")


def _in_answer(places: dict[Mark, int], alignment: Alignment) -> list[Mark]:
    """Leaves out the tags of a preamble or a tail, except those that open or close a span of the answer."""
    copy, marks, offsets = alignment.copy, list(places), list(places.values())
    start, end = alignment.blocks[0].copy_start, alignment.blocks[-1].copy_end
    first = bisect_left(offsets, start) if copy[:start].strip() else 0
    last = bisect_right(offsets, end) if copy[end:].strip() else len(marks)
    inside = marks[first:last]
    for layer in (ARGUMENTS, ENTITIES):
        row = [mark for mark in inside if mark.label in layer]
        before = [mark for mark in marks[:first] if mark.label in layer]
        after = [mark for mark in marks[last:] if mark.label in layer]
        if before and not before[-1].closing and (row or after) and (row or after)[0].closing:
            row.insert(0, before[-1])
            inside.append(before[-1])
        if row and after and not row[-1].closing and after[0].closing:
            inside.append(after[0])
    return sorted(inside, key=lambda mark: mark.start)


def _completed(text: str, whole: list[Span], single: dict[Mark, int]) -> Iterator[tuple[Mark, Span | None]]:
    """For each tag with no partner, the span that it most likely marks, in the room that the others leave."""
    edges = Edges(text, whole)
    for layer in (ARGUMENTS, ENTITIES):
        spans = sorted((span for span in whole if span.label in layer), key=lambda span: span.start)
        starts = [span.start for span in spans]
        marks = [mark for mark in single if mark.label in layer]
        walls = {0, len(text), *(single[mark] for mark in marks)}
        walls.update(at for span in whole if span.label in layer + ARGUMENTS for at in (span.start, span.end))
        ordered, floor = sorted(walls), 0
        for mark in marks:
            start = end = at = single[mark]
            before = (bisect_left if mark.closing else bisect_right)(starts, at)
            if not (before and at < spans[before - 1].end + mark.closing) and at >= floor:
                if mark.closing:
                    start = edges.start(mark.label, at, max(floor, ordered[max(bisect_left(ordered, at) - 1, 0)]))
                elif at < len(text):
                    end = edges.end(mark.label, at, ordered[bisect_right(ordered, at)])
                floor = end
            yield mark, Span(start=start, end=end, label=mark.label) if start < end else None


def _out_of_turn(marks: list[Mark]) -> Mark | None:
    nesting: Nesting = ()
    for mark in marks:
        if (following := after_tag(nesting, mark.label, mark.closing)) is None:
            return mark
        nesting = following
    return None
