"""What both engines offer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from ..schemas.spans import Annotation
from ..schemas.speech import Speech

# How the jaet engine writes its answers.
Decoding = Literal["constrained", "undrafted", "free"]


class Prepared(NamedTuple):
    """A turn as lists of tokens for the model, and the way from the model's output for each to the turn's tags."""

    inputs: list[list[int]]
    read: Callable[[Iterable[Any]], Annotation]


class Tagger(Protocol):
    # The engine and its weights, as recorded with every result.
    name: str
    # CPU, or GPU and which.
    device: str

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        """A validated and repaired annotation for each turn, in order, each as soon as it is ready."""
        ...

    def prepare(self, turn: Speech) -> Prepared:
        """For running the same weights on something other than llama.cpp."""
        ...

    def close(self) -> None: ...
