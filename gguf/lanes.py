"""Runs pieces of work side by side, each in a context of its own."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import chain, islice
from queue import SimpleQueue
from threading import Event
from typing import Protocol

from .llama import Model

_MOST_LANES = 4  # each has its own buffers
_AHEAD = 16  # pieces a lane, so that one long piece leaves no lane idle


class Closable(Protocol):
    def close(self) -> None: ...


# Asked before each call into llama.cpp, for the count of threads to use.
Threads = Callable[[], int]


class Lanes[Lane: Closable]:
    """Threads that share a piece wait for each other after every operation; threads with a piece each never do."""

    def __init__(self, model: Model, new_lane: Callable[[], Lane], *, alone: bool = False) -> None:
        self._threads = model.threads
        self._count = 1 if alone or model.gpu_layers else min(model.threads, _MOST_LANES)
        self._idle: SimpleQueue[Lane] = SimpleQueue()
        self._closing = Event()
        with ExitStack() as stack:
            for _ in range(self._count):
                self._idle.put(stack.enter_context(closing(new_lane())))
            self._pool = stack.enter_context(ThreadPoolExecutor(self._count))
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._closing.set()
        self._stack.close()

    def map[Piece, Result](
        self, work: Callable[[Lane, Piece, Threads], Result], pieces: Iterable[Piece]
    ) -> Iterator[Result]:
        """Each piece's result, in order. The threads are shared among the pieces that are left."""
        pieces, abandoned = iter(pieces), Event()
        first = list(islice(pieces, self._count))
        unfinished = set(range(len(first)))

        def threads() -> int:
            if abandoned.is_set() or self._closing.is_set():
                raise CancelledError
            return self._threads // min(len(unfinished), self._count)

        def run(number: int, piece: Piece) -> Result:
            lane = self._idle.get()
            try:
                return work(lane, piece, threads)
            finally:
                unfinished.remove(number)
                self._idle.put(lane)

        started: deque[Future[Result]] = deque()
        try:
            for number, piece in enumerate(chain(first, pieces)):
                unfinished.add(number)
                started.append(self._pool.submit(run, number, piece))
                if len(started) > _AHEAD * self._count:
                    yield started.popleft().result()
            while started:
                yield started.popleft().result()
        finally:
            abandoned.set()
