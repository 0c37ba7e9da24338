"""An encoder's token states for many windows."""

from collections.abc import Iterable, Iterator

from .lanes import Lanes, Threads
from .llama import Encoder, Floats, Model


class Encoding:
    """A window is always encoded alone, so its states never depend on which others arrived with it."""

    def __init__(self, model: Model) -> None:
        self._lanes = Lanes(model, lambda: Encoder(model))

    def close(self) -> None:
        self._lanes.close()

    def states(self, windows: Iterable[list[int]]) -> Iterator[Floats]:
        """A row for each token of each window, in order."""
        return self._lanes.map(_encode, windows)


def _encode(encoder: Encoder, window: list[int], threads: Threads) -> Floats:
    return encoder.states(window, threads()).copy()
