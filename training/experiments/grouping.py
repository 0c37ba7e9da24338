"""Runs of turns from one debate: to sample them, to join them into one input, and to part the answer again."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random

from ...analysis.corpus import LabelledTurn
from ...gguf.jaet import UNNAMED
from ...schemas.spans import LAYERS, Annotation, Span
from ..debates.editing import cut

LONGEST_RUN = 4


def runs(turns: Sequence[LabelledTurn], length: int) -> list[list[LabelledTurn]]:
    debates = (list(debate) for _, debate in groupby(turns, lambda turn: turn.debate))
    return [debate[at : at + length] for debate in debates for at in range(0, len(debate), length)]


def spread(turns: Sequence[LabelledTurn], words: int) -> list[LabelledTurn]:
    """Whole runs, drawn at random until there are that many words, in their order."""
    whole = [run for run in runs(turns, LONGEST_RUN) if len(run) == LONGEST_RUN] or [list(turns)]
    drawn = []
    for number in Random(0).sample(range(len(whole)), len(whole)):
        if words > 0:
            drawn.append(number)
            words -= sum(len(turn.text.split()) for turn in whole[number])
    return [turn for number in sorted(drawn) for turn in whole[number]]


def _placed(run: Sequence[LabelledTurn]) -> Iterator[tuple[LabelledTurn, str, int]]:
    """Each turn, the label that goes before it, and where its text starts."""
    at = 0
    for number, turn in enumerate(run):
        label = f" {turn.speaker or UNNAMED}: " if number else ""
        yield turn, label, at + len(label)
        at += len(label) + len(turn.text)


def joined(run: Sequence[LabelledTurn]) -> LabelledTurn:
    text, arguments, entities = "", list[Span](), list[Span]()
    for turn, label, start in _placed(run):
        entities += [Span(start=len(text) + 1, end=start - 2, label="person")] if label else []
        arguments += (span.moved(start) for span in turn.arguments)
        entities += (span.moved(start) for span in turn.entities)
        text += label + turn.text
    return run[0].model_copy(update={"text": text, "arguments": tuple(arguments), "entities": tuple(entities)})


def parted(run: Sequence[LabelledTurn], found: Annotation) -> Iterator[Annotation]:
    """Each turn's share of what was found in the joined run."""
    whole = with_spans(joined(run), found)
    for turn, _, start in _placed(run):
        share = cut(whole, start, start + len(turn.text))
        yield Annotation(arguments=share.arguments, entities=share.entities, repairs=found.repairs)


def with_spans(turn: LabelledTurn, found: Annotation) -> LabelledTurn:
    return turn.model_copy(update={layer: getattr(found, layer) for layer in LAYERS})
