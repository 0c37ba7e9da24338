"""The copy constraint: an answer is the source's bytes in order, with tags only where the grammar allows.

It works on bytes because tokenizers merge across a tag's edge (`.</`, `></`, ` <`).
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..schemas.spans import WORD
from .vocabulary import Vocabulary


class State(NamedTuple):
    # Bytes of the source copied so far.
    at: int = 0
    # The closing tag that each open span is waiting for.
    argument: bytes = b""
    entity: bytes = b""
    # A span has opened and holds nothing yet.
    empty: bool = False
    # A tag that is partly written.
    tag: bytes = b""


class Constraint:
    """The source holds no `<`, and no white space at its end. Tags stand only at the edges of words."""

    def __init__(self, source: str, arguments: Sequence[str], entities: Sequence[str]) -> None:
        self.source = source.encode()
        offsets = [0, *accumulate(len(character.encode()) for character in source)]
        words = [word.span() for word in WORD.finditer(source)]
        self._starts = {offsets[start] for start, _ in words}
        self._ends = {offsets[end] for _, end in words}
        self._edges = sorted(self._starts | self._ends)
        self.arguments = tuple(f"<{label}>".encode() for label in arguments)
        self._entities = tuple(f"<{label}>".encode() for label in entities)

    def tags(self, state: State) -> tuple[bytes, ...]:
        """The tags that may stand here, and that agree with the part already written."""
        closer = state.entity or state.argument
        allowed = (closer,) if closer and not state.empty and state.at in self._ends else ()
        if not state.entity and state.at in self._starts:
            allowed += self._entities if state.argument else self.arguments + self._entities  # type: ignore[assignment]
        return tuple(tag for tag in allowed if tag.startswith(state.tag))

    def next_edge(self, at: int) -> int:
        """The next place after `at` where a tag could stand."""
        return self._edges[bisect_right(self._edges, at)]

    def advance(self, state: State, written: bytes) -> State | None:
        """The state after `written`, or None if that is not legal here."""
        if not state.tag and written and self.source.startswith(written, state.at):
            return State(state.at + len(written), state.argument, state.entity)
        for byte in (written[index : index + 1] for index in range(len(written))):
            if state.tag or byte == b"<":
                state = state._replace(tag=state.tag + byte)
                if not self.tags(state):
                    return None
                if byte == b">":
                    state = self._tagged(state)
            elif self.source.startswith(byte, state.at):
                state = State(state.at + 1, state.argument, state.entity)
            else:
                return None
        return state if written else None

    def _tagged(self, state: State) -> State:
        if state.tag.startswith(b"</"):
            return State(state.at, state.argument if state.entity else b"")
        closer = b"</" + state.tag[1:]
        if state.tag in self.arguments:
            return State(state.at, closer, empty=True)
        return State(state.at, state.argument, closer, empty=True)

    def ending(self, state: State) -> bytes | None:
        """Once the source is copied, all that is left is to close what is open."""
        return (state.entity + state.argument)[len(state.tag) :] if state.at == len(self.source) else None

    def legal_tokens(self, state: State, vocabulary: Vocabulary, written: bytes = b"") -> Iterator[int]:
        """Walks the legal continuations for as long as some token begins with them."""
        following = {tag[len(state.tag) : len(state.tag) + 1] for tag in self.tags(state)}
        if not state.tag:
            following.add(self.source[state.at : state.at + 1])
        for byte in sorted(following):
            longer = written + byte
            if longer in vocabulary.prefixes and (after := self.advance(state, byte)):
                if longer in vocabulary.tokens:
                    yield vocabulary.tokens[longer]
                yield from self.legal_tokens(after, vocabulary, longer)
