"""Labels, spans, and what an engine says about one turn."""

import re
from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

LAYERS = ("arguments", "entities")
ARGUMENTS = ("claim", "premise")
ENTITIES = ("person", "role", "organization", "party", "location", "event", "date", "law")
# What other people's data calls them.
USUAL_LABELS = {"per": "person", "org": "organization", "organisation": "organization", "loc": "location"}

# The unit that the models label and the scores count.
WORD = re.compile(r"\w+|[^\w\s]")


class Frozen(BaseModel):
    """Immutable, and tolerant of fields that a later release adds."""

    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)


class Span(Frozen):
    """`text[start:end]` of a turn, in code points."""

    start: int
    end: int
    label: str
    # The chance that its edges and its label are all right. Only an engine gives one.
    confidence: float | None = Field(default=None, ge=0, le=1, exclude_if=lambda chance: chance is None)

    def rated(self, confidence: float | None) -> Self:
        return self.model_copy(update={"confidence": confidence})

    def holds(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end

    def moved(self, by: int) -> Span:
        return self.model_copy(update={"start": self.start + by, "end": self.end + by})


class Repair(Frozen):
    """One change made to a model's output. `at` is where it falls in the source text."""

    kind: str
    fault: Literal["text", "tags"]
    at: int
    detail: str


class Annotation(Frozen):
    """Both layers of one text, each in order of position, and the repairs that it took to get them."""

    arguments: tuple[Span, ...] = ()
    entities: tuple[Span, ...] = ()
    repairs: tuple[Repair, ...] = ()

    def at_least(self, confidence: float) -> Self:
        """Without the spans that have less."""
        kept = {
            layer: tuple(span for span in spans if span.confidence is None or span.confidence >= confidence)
            for layer, spans in (("arguments", self.arguments), ("entities", self.entities))
        }
        return self.model_copy(update=kept)

    def holders(self) -> list[Span | None]:
        """For each entity, the argument that holds it."""
        found: list[Span | None] = []
        arguments = iter(self.arguments)
        argument = next(arguments, None)
        for entity in self.entities:
            while argument and argument.end <= entity.start:
                argument = next(arguments, None)
            found.append(argument if argument and argument.holds(entity) else None)
        return found


def bio(text: str, spans: Iterable[Span]) -> list[str]:
    """A token belongs to the first span that it touches."""
    waiting = sorted(spans, key=lambda span: span.start)[::-1]
    labels, previous = [], None
    for token in WORD.finditer(text):
        while waiting and waiting[-1].end <= token.start():
            waiting.pop()
        span = waiting[-1] if waiting and waiting[-1].start < token.end() else None
        labels.append("O" if span is None else f"{'I' if span is previous else 'B'}-{span.label}")
        previous = span
    return labels
