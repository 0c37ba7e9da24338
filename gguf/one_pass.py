"""The one-pass engine: an encoder, and a BIO head for each layer."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

import numpy as np

from ..schemas.settling import settle
from ..schemas.spans import WORD, Annotation
from ..schemas.speech import Speech
from .bio import spans, viterbi
from .card import Card, unpack_head
from .casing import readable_case
from .lanes import Lanes
from .llama import Floats, Model

_OVERLAP = 128


class OnePass:
    def __init__(self, model: Model, card: Card) -> None:
        self.name = model.path.stem
        self._model, self._card = model, card
        self._weight, self._bias = unpack_head(card, model)
        self._window = model.longest_sequence - 2
        self._lanes = Lanes(model)

    def close(self) -> None:
        self._lanes.close()
        self._model.close()

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        shown, ahead = tee(readable_case(turn.text) for turn in turns)
        for turn, text, (tokens, logits) in zip(turns, shown, self.logits(ahead), strict=True):
            words = [word.span() for word in WORD.finditer(turn.text)]
            scores = logits[self._first_tokens(text, tokens, [start for start, _ in words])]
            split = 1 + 2 * len(self._card.arguments)
            arguments = spans(words, viterbi(scores[:, :split]), self._card.arguments)
            entities = spans(words, viterbi(scores[:, split:]), self._card.entities)
            yield settle(turn.text, Annotation(arguments=arguments, entities=entities))

    def logits(self, texts: Iterable[str]) -> Iterator[tuple[list[int], Floats]]:
        """Each text's tokens, and a row for each. Where windows overlap, each counts by the distance from its edge."""
        model = self._model
        tokenized, ahead = tee(model.tokenize(f" {text}".encode()) for text in texts)
        states = self._lanes.states(
            [model.first_token, *tokens[window], model.last_token]
            for tokens in ahead
            for window in self._windows(tokens)
        )
        for tokens in tokenized:
            total = np.zeros((len(tokens), len(self._bias)), np.float32)
            weight = np.zeros((len(tokens), 1), np.float32)
            for window in self._windows(tokens):
                # Not `@`: BLAS would leave its own threads spinning on the cores that llama.cpp needs.
                rows = np.einsum("tw,lw->tl", next(states)[1:-1], self._weight)
                trust = np.minimum(np.arange(1, len(rows) + 1), np.arange(len(rows), 0, -1))[:, None]
                total[window] += trust * rows
                weight[window] += trust
            yield tokens, total / weight + self._bias

    def _windows(self, tokens: list[int]) -> list[slice]:
        last = max(len(tokens) - self._window, 0)
        return [slice(at, at + self._window) for at in [*range(0, last, self._window - _OVERLAP), last]]

    def _first_tokens(self, text: str, tokens: list[int], offsets: list[int]) -> np.ndarray:
        """The token in which each offset's character begins. Byte-level tokens spell the text exactly."""
        token_ends = np.cumsum([len(self._model.spell(token)) for token in tokens])
        first_bytes = np.flatnonzero(np.frombuffer(f" {text}".encode(), np.uint8) & 0xC0 != 0x80)[1:]
        return np.searchsorted(token_ends, first_bytes[offsets], side="right")
