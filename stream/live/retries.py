"""One feed's captions once each, and in the order of their sequence numbers."""

from zlib import crc32

from cachetools import FIFOCache

from ...schemas.captions import Caption

# How long, and behind how many captions, a missing number is waited for.
PATIENCE = 3.0
_MOST_HELD = 16
REMEMBERED = 4_096


class Retries:
    def __init__(self) -> None:
        self._ids: FIFOCache[str, int] = FIFOCache(REMEMBERED)
        self._numbers: FIFOCache[int, int] = FIFOCache(REMEMBERED)
        self._next = 1
        self._held: dict[int, tuple[float, Caption]] = {}

    @property
    def held(self) -> list[Caption]:
        """The captions that came ahead of a missing number."""
        return [self._held[number][1] for number in sorted(self._held)]

    def is_stale(self, caption: Caption) -> bool:
        """Whether it has come before, or is an interim caption that its final one overtook."""
        if caption.id is not None and caption.id in self._ids:
            return not caption.final or self._ids[caption.id] == _digest(caption)
        return caption.id is None and caption.seq is not None and self._numbers.get(caption.seq) == _digest(caption)

    def admit(self, caption: Caption, at: float) -> list[Caption]:
        """The captions that are due, now that this one, which is not stale, has come."""
        if caption.id is not None and caption.final:
            self._ids[caption.id] = _digest(caption)
        number = caption.seq
        if number is None:
            return [*self.release(), caption] if caption.content else [caption]
        due: list[Caption] = []
        if number in self._numbers or number < self._next - REMEMBERED:
            if not caption.content:
                return [caption]
            # A used number with new words: the captioner has started again.
            due, self._next = self.release(), number
            for later in [known for known in self._numbers if known > number]:
                del self._numbers[later]
        if caption.content:  # a heartbeat may bear the number of the caption to come
            self._numbers[number] = _digest(caption)
        if number < self._next:
            # Too late for its place. An interim caption has been replaced by then.
            return [caption] if caption.final or number == 0 else []
        self._held[number] = at, caption
        while self._next in self._held:
            due.append(self._held.pop(self._next)[1])
            self._next += 1
        return due + self.release() if len(self._held) > _MOST_HELD else due

    def overdue(self, at: float) -> list[Caption]:
        return self.release() if any(at >= came + PATIENCE for came, _ in self._held.values()) else []

    def release(self) -> list[Caption]:
        due = self.held
        self._next = max(self._held, default=self._next - 1) + 1
        self._held = {}
        return due


def _digest(caption: Caption) -> int:
    return crc32(f"{caption.final} {caption.close} {caption.speaker} {caption.content.strip()}".encode())
