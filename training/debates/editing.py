"""Changes a labelled turn's text, and moves its spans along."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from ...analysis.corpus import LabelledTurn
from ...schemas.inline import render
from ...schemas.settling import settle
from ...schemas.spans import Annotation, Span

# Start, end and what takes their place.
Edit = tuple[int, int, str]


def edited(turn: LabelledTurn, edits: Sequence[Edit]) -> LabelledTurn:
    """The edits are in order, and do not overlap. A span with nothing left is dropped."""
    starts, ends = [start for start, _, _ in edits], [0, *(end for _, end, _ in edits)]
    text = "".join(turn.text[at:start] + new for at, (start, _, new) in zip(ends, edits, strict=False))
    text += turn.text[ends[-1] :]
    shifts = [0, *accumulate(len(new) - end + start for start, end, new in edits)]

    def moved(at: int) -> int:
        """An offset inside an edit goes to its start."""
        before = bisect_left(starts, at)
        return at + shifts[before] if at >= ends[before] else starts[before - 1] + shifts[before - 1]

    def layer(spans: Sequence[Span]) -> tuple[Span, ...]:
        kept = []
        for span in spans:
            start, end = moved(span.start), moved(span.end)
            if words := text[start:end].strip():
                start = text.index(words, start)
                kept.append(Span(start=start, end=start + len(words), label=span.label))
        return tuple(kept)

    return turn.model_copy(update={"text": text, "arguments": layer(turn.arguments), "entities": layer(turn.entities)})


def cut(turn: LabelledTurn, start: int, end: int) -> LabelledTurn:
    return edited(turn, [(0, start, ""), (end, len(turn.text), "")])


def tagged_text(turn: LabelledTurn, layers: Sequence[str]) -> str:
    return render(turn.text, settle(turn.text, Annotation(**{layer: getattr(turn, layer) for layer in layers})))
