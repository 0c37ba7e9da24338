"""Brings spans from any producer within the grammar, keeping as many as it can."""

from collections.abc import Iterable

from .spans import ARGUMENTS, ENTITIES, WORD, Annotation, Repair, Span


def settle(text: str, annotation: Annotation) -> Annotation:
    """The nearest valid annotation, with its own repairs added. Trimming white space does not count as one."""
    repairs = list(annotation.repairs)
    entities = _apart(text, _usable(text, annotation.entities, ENTITIES, repairs), repairs)
    arguments = _apart(text, _usable(text, annotation.arguments, ARGUMENTS, repairs), repairs)
    arguments = _around(text, arguments, entities, repairs)
    return Annotation(arguments=tuple(arguments), entities=tuple(entities), repairs=tuple(repairs))


def _note(kind: str, span: Span, detail: str) -> Repair:
    return Repair(kind=kind, fault="tags", at=span.start, detail=detail)


def _resized(text: str, span: Span, start: int, end: int) -> Span | None:
    """`span` between new edges, less the white space at them, if anything is left."""
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start >= end:
        return None
    return span if (start, end) == (span.start, span.end) else span.model_copy(update={"start": start, "end": end})


def _usable(text: str, spans: Iterable[Span], labels: tuple[str, ...], repairs: list[Repair]) -> list[Span]:
    kept = []
    for span in spans:
        start, end = (min(max(at, 0), len(text)) for at in (span.start, span.end))
        trimmed = _resized(text, span, start, end)
        if span.label not in labels:
            kind, detail = "unknown", f"dropped a span labelled {span.label!r}"
        elif trimmed is None:
            kind, detail = "empty", f"dropped an empty {span.label}"
        else:
            kept.append(trimmed)
            if (start, end) == (span.start, span.end):
                continue
            kind, detail = "outside", f"cut the {span.label} back to the text"
        repairs.append(Repair(kind=kind, fault="tags", at=start, detail=detail))
    return sorted(kept, key=lambda span: (span.start, -span.end))


def _apart(text: str, spans: list[Span], repairs: list[Repair]) -> list[Span]:
    """An argument makes room for another inside it. An entity is a name, which is of no use in pieces."""
    kept: list[Span] = []
    waiting = spans[::-1]
    while waiting:
        span = waiting.pop()
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
            continue
        last = kept[-1]
        if last.holds(span) and (span.label in (last.label, *ENTITIES) or span.holds(last)):
            repairs.append(_note("overlap", span, f"dropped the {span.label} inside the {last.label}"))
            continue
        repairs.append(_note("overlap", span, f"parted the {span.label} from the {last.label}"))
        if span.label in ENTITIES:
            kept += filter(None, [_resized(text, span, last.end, span.end)])
            continue
        kept[-1:] = [*_worded(text, last, last.start, span.start), span]
        for rest in _worded(text, last, span.end, last.end):
            place = len(waiting)
            while place and waiting[place - 1].start < rest.start:
                place -= 1
            waiting.insert(place, rest)
    return kept


def _worded(text: str, span: Span, start: int, end: int) -> list[Span]:
    """What is left of a split argument, from its first word on. Punctuation alone is no argument."""
    first = next((word for word in WORD.finditer(text, start, end) if word[0] not in ".,;:!?"), None)
    rest = first and _resized(text, span, first.start(), end)
    return [rest] if rest else []


def _around(text: str, arguments: list[Span], entities: list[Span], repairs: list[Repair]) -> list[Span]:
    """Moves the edges of arguments until each entity is wholly inside one or outside all."""
    passed: list[Span] = []
    waiting = arguments[::-1]
    for entity in entities:
        while waiting and waiting[-1].end <= entity.start:
            passed.append(waiting.pop())
        touching = []
        while waiting and waiting[-1].start < entity.end:
            touching.append(waiting.pop())
        if touching and not touching[0].holds(entity):
            # One that lies within the entity would vanish if it gave way.
            holder = max(touching, key=lambda a: (entity.holds(a), min(a.end, entity.end) - max(a.start, entity.start)))
            repairs.append(_note("crossing", entity, f"widened the {holder.label} to hold the whole {entity.label}"))
            first, last = touching[0], touching[-1]
            moved = [
                None if first is holder else _resized(text, first, first.start, entity.start),
                _resized(text, holder, min(holder.start, entity.start), max(holder.end, entity.end)),
                None if last is holder else _resized(text, last, entity.end, last.end),
            ]
            touching = list(filter(None, moved))
        waiting += reversed(touching)
    return passed + waiting[::-1]
