"""Which turns of one debate have been taken for tagging. No I/O."""

import hashlib

from ..schemas.errors import InputError
from ..schemas.messages import Turn


class Ledger:
    def __init__(self) -> None:
        self._digests: dict[int, bytes] = {}
        self._origins: set[str] = set()
        self._next = 0

    def note(self, turn: Turn, number: int) -> None:
        self._digests.setdefault(number, _digest(turn))
        self._next = max(self._next, number + 1)
        if turn.origin:
            self._origins.add(turn.origin)

    def admit(self, turn: Turn) -> int | None:
        """The number of a new turn, or None for one that has come before."""
        if turn.origin in self._origins:
            return None
        number = self._next if turn.turn is None else turn.turn
        if number not in self._digests:
            self.note(turn, number)
            return number
        if self._digests[number] != _digest(turn):
            raise InputError(f"turn {number} of {turn.debate} already exists, with another speaker or text")
        return None


def _digest(turn: Turn) -> bytes:
    return hashlib.blake2b(f"{turn.speaker}\0{turn.text}".encode(), digest_size=16).digest()
