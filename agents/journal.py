"""Which messages a worker had in hand each time that it died. A crash leaves no other trace of them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

_MOST_REMEMBERED = 1000


class _Page(BaseModel):
    in_hand: set[str] = set()
    deaths: dict[str, int] = {}
    # The exception that ended the worker, if one did.
    error: str = ""


class Journal:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            last = _Page.model_validate_json(path.read_bytes())
        except ValidationError:  # it is new, or the disk was full
            last = _Page()
        deaths = last.deaths | {place: last.deaths.get(place, 0) + 1 for place in last.in_hand}
        self.last_error, self._page = last.error, _Page(deaths=dict(list(deaths.items())[-_MOST_REMEMBERED:]))
        self._write()

    def deaths(self, place: str) -> int:
        return self._page.deaths.get(place, 0)

    def begin(self, places: Iterable[str]) -> None:
        self._page.in_hand.update(places)
        self._write()

    def end(self, places: Iterable[str]) -> None:
        for place in places:
            self._page.in_hand.discard(place)
            self._page.deaths.pop(place, None)
        self._write()

    def blame(self, error: Exception) -> None:
        self._page.error = f"{type(error).__name__}: {error}"[:500]
        self._write()

    def acquit(self) -> None:
        self._page.in_hand.clear()
        self._write()

    def _write(self) -> None:
        """The system keeps what a process wrote before it crashed, so nothing is flushed."""
        with suppress(OSError):
            os.ftruncate(self._file, os.pwrite(self._file, self._page.model_dump_json().encode(), 0))
