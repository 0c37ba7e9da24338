"""Runs an encoder's windows side by side."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from queue import SimpleQueue

from .llama import Encoder, Floats, Model, device

_MOST_LANES = 4  # each has its own buffers
_AHEAD = 4  # windows a lane, so that one long window leaves no lane idle


class Lanes:
    """Threads that share a window wait for each other after every operation; threads with a window each never do.

    A window is always encoded alone, so its states never depend on which others arrived with it.
    """

    def __init__(self, model: Model) -> None:
        self._threads = model.threads
        count = min(model.threads, _MOST_LANES) if device() == "CPU" else 1
        self._encoders = [Encoder(model) for _ in range(count)]
        self._idle: SimpleQueue[Encoder] = SimpleQueue()
        for encoder in self._encoders:
            self._idle.put(encoder)
        self._pool = ThreadPoolExecutor(count)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for encoder in self._encoders:
            encoder.close()

    def states(self, windows: Iterable[list[int]]) -> Iterator[Floats]:
        """Each window's token states, in order. A lone window gets every thread."""
        windows = iter(windows)
        first = list(islice(windows, len(self._encoders)))
        started: deque[Future[Floats]] = deque()
        for window in chain(first, windows):
            started.append(self._pool.submit(self._encode, window, self._threads // len(first)))
            if len(started) > _AHEAD * len(self._encoders):
                yield started.popleft().result()
        while started:
            yield started.popleft().result()

    def _encode(self, window: list[int], threads: int) -> Floats:
        encoder = self._idle.get()
        try:
            return encoder.states(window, threads).copy()
        finally:
            self._idle.put(encoder)
