"""What both engines offer."""

from collections.abc import Iterator, Sequence
from typing import Literal, Protocol

from ..schemas.spans import Annotation
from ..schemas.speech import Speech

# How the jaet engine writes its answers.
Decoding = Literal["constrained", "undrafted", "free"]


class Tagger(Protocol):
    # The engine and its weights, as recorded with every result.
    name: str

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        """A validated and repaired annotation for each turn, in order, each as soon as it is ready."""
        ...

    def close(self) -> None: ...
