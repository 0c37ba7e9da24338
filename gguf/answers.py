"""One answer being written: which token comes next, and a guess at those after it."""

import re
from typing import Protocol

from .constraint import Constraint, State
from .llama import Floats, Model
from .vocabulary import Vocabulary

# Where an open span most often closes.
_ARGUMENT_END = re.compile(rb"[.?!;](?= |$)|$")
_NAME_END = re.compile(rb"(?<=\w)(?!\w|\.? [A-Z])|$")
_LOOKAHEAD = 120


class Answer(Protocol):
    written: bytes

    def choose(self, logits: Floats) -> int | None:
        """Writes the next token and returns it, or None if the answer is now complete."""
        ...

    def draft(self, count: int) -> list[int]:
        """Up to `count` tokens that are likely to be chosen next."""
        ...


class FreeAnswer:
    """Greedy and unconstrained, one token at a time, as in the paper."""

    def __init__(self, model: Model) -> None:
        self.written, self._model = b"", model

    def choose(self, logits: Floats) -> int | None:
        token = int(logits.argmax())
        if self._model.ends_answer(token):
            return None
        self.written += self._model.spell(token)
        return token

    def draft(self, count: int) -> list[int]:
        return []


class ConstrainedAnswer:
    """Greedy among the legal tokens. `opening` is how the answer is expected to begin."""

    def __init__(self, constraint: Constraint, vocabulary: Vocabulary, opening: bytes) -> None:
        self.written = b""
        self._constraint, self._vocabulary, self._opening = constraint, vocabulary, opening
        self._state = State()
        self._started = False

    def choose(self, logits: Floats) -> int | None:
        token = int(logits.argmax())
        spelling = self._vocabulary.spellings[token]
        # A SentencePiece model that was trained on the answer alone begins it with a space.
        padded, self._started = not self._started and spelling.startswith(b" "), True
        if padded and spelling == b" ":
            return token
        spelling = spelling[padded:]
        state = self._constraint.advance(self._state, spelling)
        if state is None:
            token = max(self._constraint.legal_tokens(self._state, self._vocabulary), key=logits.item)
            spelling = self._vocabulary.spellings[token]
            state = self._constraint.advance(self._state, spelling)
            assert state
        ending = self._constraint.ending(state)
        self._state = state
        self.written += spelling + (ending or b"")
        return token if ending is None else None

    def draft(self, count: int) -> list[int]:
        return self._vocabulary.longest_first(self._guess(), count)

    def _guess(self) -> bytes:
        """The tag that has begun, then the plain copy, closing what is open where it is likely to close."""
        if len(self.written) < len(self._opening) and self._opening.startswith(self.written):
            return self._opening[len(self.written) :]
        state, guess = self._state, b""
        if state.tag:
            guess = self._constraint.tags(state)[0][len(state.tag) :]
            state = self._constraint.advance(state, guess) or state
        source, at = self._constraint.source, state.at
        for closer, pattern in ((state.entity, _NAME_END), (state.argument, _ARGUMENT_END)):
            if closer and (end := pattern.search(source, max(at, state.at + state.empty))):
                guess, at = guess + source[at : end.start()] + closer, end.start()
        return guess + source[at : at + _LOOKAHEAD]
