"""The one-pass engine: an encoder, and a BIO head for each layer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee

import numpy as np

from ..schemas.settling import settle
from ..schemas.spans import WORD, Annotation
from ..schemas.speech import Speech
from .bio import spans
from .card import Card, unpack_head
from .casing import readable_case
from .encoding import Encoding
from .llama import Floats, Model
from .tagger import Prepared
from .windows import first_tokens, shown, windows


class OnePass:
    def __init__(self, model: Model, card: Card) -> None:
        self.name, self.device = model.path.stem, model.device
        self._model, self._card = model, card
        self._weight, self._bias = unpack_head(card, model)
        self._window = model.longest_sequence - 2
        self._encoding = Encoding(model)

    def close(self) -> None:
        self._encoding.close()

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        prepared, ahead = tee(map(self.prepare, turns))
        states = self._encoding.states(window for turn in ahead for window in turn.inputs)
        for turn in prepared:
            yield turn.read(islice(states, len(turn.inputs)))

    def prepare(self, turn: Speech) -> Prepared:
        model, readable = self._model, readable_case(turn.text)
        tokens = model.tokenize(shown(readable).encode())
        inputs = [[model.first_token, *tokens[part], model.last_token] for part in windows(len(tokens), self._window)]
        return Prepared(inputs, partial(self._read, turn.text, readable, tokens))

    def _read(self, text: str, readable: str, tokens: list[int], states: Iterable[Floats]) -> Annotation:
        words = [word.span() for word in WORD.finditer(text)]
        sizes = (len(self._model.spell(token)) for token in tokens)
        scores = self._logits(len(tokens), states)[first_tokens(readable, sizes, [start for start, _ in words])]
        split = 1 + 2 * len(self._card.arguments)
        arguments = spans(words, scores[:, :split], self._card.arguments)
        entities = spans(words, scores[:, split:], self._card.entities)
        return self._card.confidence.of(settle(text, Annotation(arguments=arguments, entities=entities)))

    def _logits(self, tokens: int, states: Iterable[Floats]) -> Floats:
        """A row for each token. Where windows overlap, each counts by the distance from its edge."""
        total = np.zeros((tokens, len(self._bias)), np.float32)
        weight = np.zeros((tokens, 1), np.float32)
        for window, framed in zip(windows(tokens, self._window), states, strict=True):
            # Not `@`: BLAS would leave its own threads spinning on the cores that llama.cpp needs.
            rows = np.einsum("tw,lw->tl", framed[1:-1], self._weight)
            trust = np.minimum(np.arange(1, len(rows) + 1), np.arange(len(rows), 0, -1))[:, None]
            total[window] += trust * rows
            weight[window] += trust
        return total / weight + self._bias
