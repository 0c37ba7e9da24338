"""One turn with its corrections laid over it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...schemas.actions import Correction, Reassign, Tag, Untag
from ...schemas.desk_events import Voice
from ...schemas.messages import TaggedTurn
from ...schemas.settling import settle
from ...schemas.spans import ARGUMENTS, Annotation, Span
from .moving import Stretch, move, overlap, placed


class Made(Span):
    by: str


@dataclass(frozen=True)
class Revision:
    spoken: TaggedTurn
    # With the same number. Its speaker is that of the first voice.
    turn: TaggedTurn
    voices: tuple[Voice, ...]

    def speaker_at(self, offset: int) -> str:
        return self.voices[bisect_right(self.voices, offset, key=lambda voice: voice.start) - 1].speaker

    def parts(self) -> Iterator[tuple[int, TaggedTurn]]:
        """A turn for each voice, after the offset at which it begins."""
        turn, starts = self.turn, [voice.start for voice in self.voices]
        if len(starts) == 1:
            yield 0, turn
            return
        for voice, (start, end) in zip(self.voices, pairwise([*starts, len(turn.text)]), strict=True):
            arguments, entities = (
                tuple(span.moved(-start) for span in spans if start <= span.start < end)
                for spans in (turn.arguments, turn.entities)
            )
            fields = {
                "speaker": voice.speaker,
                "text": turn.text[start:end].rstrip(),
                "start": turn.spoken_at(start),
                "end": turn.end if end == len(turn.text) else turn.spoken_at(end),
                "times": tuple((at - start, time) for at, time in turn.times if start <= at < end),
            }
            yield start, turn.model_copy(update=fields | {"arguments": arguments, "entities": entities, "repairs": ()})


def revised(spoken: TaggedTurn, text: str, tags: Annotation | None, corrections: Sequence[Correction]) -> Revision:
    """`tags` are the model's for `text`. With none, its first ones are carried over."""
    if not corrections:
        return Revision(spoken, spoken, (Voice(start=0, speaker=spoken.speaker),))
    carry = move(spoken.text, text)
    spans = [*tags.arguments, *tags.entities] if tags else list(carried(spoken, text).values())
    voices = {0: spoken.speaker}
    for correction in corrections:
        if isinstance(correction, Tag | Untag):
            spans = _retagged(spans, correction, text)
        elif isinstance(correction, Reassign):
            at = move(correction.place.seen, text).offset(correction.place.start)
            splits = correction.kind == "split" and text[:at].strip() and text[at:].strip()
            voices[at if splits else max(start for start in voices if start <= at)] = correction.name
    for cut in voices:
        spans = [piece for span in spans for piece in _without(span, (cut, cut))]
    layers = ([span for span in spans if (span.label in ARGUMENTS) == argued] for argued in (True, False))
    found = settle(text, Annotation(arguments=tuple(next(layers)), entities=tuple(next(layers))))
    times = {carry.offset(at): time for at, time in spoken.times}
    fields = {"text": text, "speaker": voices[0], "times": tuple(times.items()), "repairs": ()}
    if isinstance(tags, TaggedTurn):
        fields["model"] = tags.model
    turn = spoken.model_copy(update=fields | {"arguments": found.arguments, "entities": found.entities})
    return Revision(spoken, turn, tuple(Voice(start=at, speaker=voices[at]) for at in sorted(voices)))


def carried(spoken: TaggedTurn, text: str) -> dict[str, Span]:
    """By id, where each of the model's spans stands in that text."""
    carry = move(spoken.text, text)
    stretches = ((name, span, carry.stretch(span.start, span.end)) for name, span in spoken.spans_by_id().items())
    return {name: _at(span, stretch) for name, span, stretch in stretches if stretch}


def heirs(earlier: dict[str, Stretch], later: Iterable[Stretch]) -> dict[Stretch, str]:
    """The later stretches that are mostly the same as an earlier one, with its name. Both are in order."""
    found, waiting = {}, list(earlier.items())[::-1]
    for stretch in later:
        while waiting and waiting[-1][1][0] < stretch[1]:
            name, (start, end) = waiting[-1]
            if 2 * overlap(stretch, (start, end)) > max(end - start, stretch[1] - stretch[0]):
                found[stretch] = name
            elif end > stretch[1]:
                break
            waiting.pop()
    return found


def inherited(revision: Revision) -> dict[Span, str]:
    """For each span that stands for one of the model's, that one's id. An entity must have the same words."""
    spoken, turn = revision.spoken, revision.turn
    before, now = spoken.spans_by_id(), carried(spoken, turn.text)
    found = {}
    for argued, spans in ((True, turn.arguments), (False, turn.entities)):
        earlier = {name: (it.start, it.end) for name, it in now.items() if (it.label in ARGUMENTS) == argued}
        names = heirs(earlier, [(span.start, span.end) for span in spans])
        for span in spans:
            if name := names.get((span.start, span.end)):
                old = before[name]
                if argued or (old.label, spoken.text[old.start : old.end]) == (
                    span.label,
                    turn.text[span.start : span.end],
                ):
                    found[span] = name
    return found


def _retagged(spans: list[Span], correction: Tag | Untag, text: str) -> list[Span]:
    place, argued = correction.place, correction.label in ARGUMENTS
    stretch = placed(place, text)
    was = correction.was and move(place.seen, text).stretch(*correction.was) if isinstance(correction, Tag) else stretch
    kept = []
    for span in spans:
        if (span.label in ARGUMENTS) != argued:
            kept.append(span)
        # After tagging again, the span that was meant may have slightly other edges.
        elif not (was and 2 * overlap(was, (span.start, span.end)) >= span.end - span.start):
            if not stretch or not overlap(stretch, (span.start, span.end)):
                kept.append(span)
            elif argued:
                kept += (
                    piece for piece in _without(span, stretch) if any(map(str.isalnum, text[piece.start : piece.end]))
                )
    if stretch and isinstance(correction, Tag):
        kept.append(Made(start=stretch[0], end=stretch[1], label=correction.label, by=correction.author))
    return kept


def _without(span: Span, stretch: Stretch) -> list[Span]:
    if stretch[1] <= span.start or span.end <= stretch[0]:
        return [span]
    pieces = ((span.start, stretch[0]), (stretch[1], span.end))
    return [_at(span, piece) for piece in pieces if piece[0] < piece[1]]


def _at(span: Span, stretch: Stretch) -> Span:
    return span.model_copy(update={"start": stretch[0], "end": stretch[1]})
