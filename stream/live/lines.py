"""A pipe's or a file's bytes into captions, a line at a time, as they arrive. No I/O."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress

from ...schemas.captions import MAX_NAME_CHARACTERS, Caption
from ...schemas.errors import InputError
from . import printed
from .protocols import MAX_MESSAGE_BYTES, decoded, explained, parse, unsent

# Some recognisers never end a line.
_LONGEST_PRINTED = 8_000
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")


class Lines:
    """A line's position is a hash of the input up to its end, so the same input is known under any name."""

    def __init__(self, debate: str, name: str, known: set[str]) -> None:
        """`known` has the positions of the lines that the debate already holds."""
        self._debate, self._name, self._known = debate, name, known
        self._feed = name[-MAX_NAME_CHARACTERS:]
        self._hash = hashlib.blake2b(digest_size=12)
        self._pending, self._number, self._overlong = b"", 1, False
        self._before: list[Caption] = []
        self._interim: Caption | None = None
        self.positions: set[str] = set()
        self.skipped = 0

    def add(self, data: bytes) -> Iterator[Caption | InputError]:
        """The captions that these bytes complete, the faults among them, and the unfinished line as an interim one."""
        *ended, self._pending = (self._pending + data).split(b"\n")
        for line in ended:
            yield from self._ended(line)
        if self._overlong:
            self._pending = b""
        elif not _JSON.match(self._pending):
            *parts, self._pending = _parts(self._pending)
            for part in parts:
                yield from self._line(part)
            yield from self._unfinished()
        elif len(self._pending) > MAX_MESSAGE_BYTES:
            yield from self._line(self._pending)
            self._pending, self._overlong = b"", True

    def end(self, may_grow: bool) -> Iterator[Caption | InputError]:
        """The last line, if it has no line end. Where a later run may find more of it, its words stay interim."""
        if _JSON.match(self._pending) or not may_grow:
            yield from self._ended(self._pending)
        self._pending = b""

    def _ended(self, line: bytes) -> Iterator[Caption | InputError]:
        if not self._overlong:
            for part in [line] if _JSON.match(line) else _parts(line):
                yield from self._line(part)
        self._number, self._overlong = self._number + 1, False

    def _line(self, line: bytes) -> Iterator[Caption | InputError]:
        self._hash.update(line + b"\n")
        position = self._hash.hexdigest()
        shown, self._interim = self._interim, None
        captions: list[Caption] = []
        try:
            captions = self._captions(line)
        except InputError as error:
            yield InputError(f"{self._name}, line {self._number}: {error}")
        fresh, self._before = unsent(captions, self._before), captions
        if fresh:
            self.positions.add(position)
        if fresh and position in self._known:
            self.skipped += 1
            fresh = []
        if fresh:
            yield from fresh[:-1]
            yield fresh[-1].model_copy(update={"position": position})
        elif shown:  # the words that were shown for it are withdrawn
            yield Caption(debate=self._debate, final=False, feed=self._feed)

    def _captions(self, line: bytes) -> list[Caption]:
        if len(line) > MAX_MESSAGE_BYTES:
            raise InputError(f"a message holds at most {MAX_MESSAGE_BYTES:,} bytes")
        if _JSON.match(line):
            return parse(self._debate, decoded(line))
        with explained():
            caption = printed.caption(self._debate, decoded(line), self._feed)
        return [caption] if caption else []

    def _unfinished(self) -> Iterator[Caption]:
        # It may stop inside a character. Its faults are told when it ends.
        text = self._pending.decode("utf-8-sig", "ignore")
        with suppress(InputError), explained():
            caption = printed.caption(self._debate, text, self._feed, final=False)
            if caption and caption != self._interim:
                self._interim = caption
                yield caption


def _parts(line: bytes) -> list[bytes]:
    """A long line less what it has overwritten, cut at spaces."""
    parts = []
    while len(line) > _LONGEST_PRINTED:
        rewrite = line[:_LONGEST_PRINTED].rstrip().rfind(b"\r")
        cut = rewrite if rewrite > 0 else line.rfind(b" ", 0, _LONGEST_PRINTED) + 1 or _LONGEST_PRINTED
        while line[cut] & 0xC0 == 0x80 and cut > _LONGEST_PRINTED - 4:  # inside a character
            cut -= 1
        if rewrite <= 0:
            parts.append(line[:cut])
        line = line[cut:]
    return [*parts, line]
