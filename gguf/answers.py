"""One answer being written: which token comes next, and a guess at those after it."""

import math
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import Protocol

import numpy as np

from .constraint import Constraint, State
from .doubt import Writing
from .drafts import Step, guesses
from .llama import Logits, Model
from .vocabulary import Vocabulary


class Answer(Protocol):
    writing: Writing

    def choose(self, logits: Logits) -> int | None:
        """Writes the next token and returns it, or None if the answer is now complete."""
        ...

    def draft(self, count: int, least_chance: float) -> list[int]:
        """Up to `count` tokens that have at least that chance of all being chosen next."""
        ...


class FreeAnswer:
    """Greedy and unconstrained, one token at a time, as in the paper."""

    def __init__(self, model: Model) -> None:
        self.writing, self._model = Writing(), model

    def choose(self, logits: Logits) -> int | None:
        assert isinstance(logits, np.ndarray)
        token = int(logits.argmax())
        if self._model.ends_answer(token):
            return None
        self.writing.add(self._model.spell(token), -math.log(np.exp(logits - logits[token]).sum()))
        return token

    def draft(self, count: int, least_chance: float) -> list[int]:
        return []


class ConstrainedAnswer:
    """Greedy among the legal tokens. `opening` is how the answer is expected to begin."""

    def __init__(
        self, constraint: Constraint, vocabulary: Vocabulary, tokenize: Callable[[bytes], list[int]], opening: bytes
    ) -> None:
        self.writing = Writing()
        self._constraint, self._vocabulary, self._tokenize, self._opening = constraint, vocabulary, tokenize, opening
        self._state = State()
        self._started = False

    def choose(self, logits: Logits) -> int | None:
        token, log_chance = self._best(logits)
        spelling = self._vocabulary.spellings[token]
        if not self._started:
            spelling, self._started = spelling.removeprefix(b" "), True
        self._state = self._constraint.advance(self._state, spelling) or self._state
        ending = self._constraint.ending(self._state)
        self.writing.add(spelling + (ending or b""), log_chance)
        return token if ending is None else None

    def _best(self, logits: Logits) -> tuple[int, float]:
        """With the log of its chance among the legal tokens."""
        constraint, vocabulary = self._constraint, self._vocabulary
        legal = list(constraint.legal_tokens(self._state, vocabulary))
        # A SentencePiece model that was trained on the answer alone begins it with a space.
        if not self._started and b" " in vocabulary.tokens:
            legal += [vocabulary.tokens[b" "], *constraint.legal_tokens(self._state, vocabulary, b" ")]
        scores = logits[legal].tolist()
        best = max(scores)
        return legal[scores.index(best)], -math.log(sum(math.exp(score - best) for score in scores))

    def draft(self, count: int, least_chance: float) -> list[int]:
        if not count:
            return []
        steps, guess, chance = islice(self._guesses(), 2 * count), b"", 1.0
        for step, likely in steps:
            if (chance := chance * likely) < least_chance:
                break
            guess += step
        else:
            step = b""
        # What follows decides where the last token ends. The line break keeps SentencePiece from adding a space.
        text = b"\n" + (guess + step).decode(errors="ignore").encode()
        tokens = self._tokenize(text)
        spellings = [self._vocabulary.spellings[token] for token in tokens]
        skipped = b"".join(spellings).find(b"\n") + 1
        ends = accumulate(map(len, spellings))
        return [token for token, end in zip(tokens, ends, strict=True) if 0 < end - skipped <= len(guess)][:count]

    def _guesses(self) -> Iterator[Step]:
        state, written = self._state, self.writing.text
        rest = self._opening.removeprefix(written) if self._opening.startswith(written) else b""
        if after := self._constraint.advance(state, rest):
            yield rest, 1
            state, written = after, self._opening
        yield from guesses(self._constraint, state, written)
