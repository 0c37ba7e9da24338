"""An instruction-tuned model's reply, written a piece at a time: given, chosen from a closed set, or free."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np

from ..schemas.errors import ModelError
from .chat import ChatTemplate
from .hardware import WHOLE_MACHINE, Hardware
from .llama import Decoder, Floats, Model, Run
from .placement import placed
from .vocabulary import Vocabulary

_LONGEST = 8192


class Respondent:
    def __init__(self, model: Model) -> None:
        self.name, self._model = model.path.stem, model
        self._templates = {thinking: ChatTemplate(model, thinking=thinking) for thinking in (False, True)}
        self._vocabulary = Vocabulary(model.spell(token) for token in range(model.vocabulary_size))
        self._length = min(model.longest_sequence, _LONGEST)
        self._decoder = Decoder(model, 1, self._length, 1)
        self._tokens: list[int] = []
        self._cached: list[int] = []

    def close(self) -> None:
        self._decoder.close()

    def ask(self, message: str, reasoning: int = 0) -> str:
        """Starts a reply, and returns what the model says in up to `reasoning` tokens before any JSON."""
        template = self._templates[reasoning > 0]
        self._tokens = template.tokens(message)
        thought = self.write(reasoning, until=b"{")
        if (template.opening + thought).count("<think>") > (template.opening + thought).count("</think>"):
            self._tokens += self._model.tokenize(b"\n</think>")
        if thought:
            self._tokens += self._model.tokenize(b"\n\n")
        return " ".join(thought.replace("<think>", "").replace("</think>", "").split())

    def choose(self, options: Sequence[str]) -> tuple[int, list[float]]:
        """Writes one of the options, none of which may begin another. Returns its place, and each one's probability.

        The model is asked only where the options part. Those on a branch that it left share that branch's probability.
        """
        texts = [self._vocabulary.copyable(option).encode() for option in options]
        spelt = [self._vocabulary.longest_first(text, len(text)) for text in texts]
        alive, chances, at = list(range(len(options))), np.ones(len(options)), 0
        while len(alive) > 1 and all(at < len(spelt[option]) for option in alive):
            tokens, branches, sizes = np.unique(
                [spelt[option][at] for option in alive], return_inverse=True, return_counts=True
            )
            shares = _softmax(self._logits()[tokens]) if len(tokens) > 1 else np.ones(1)
            chances[alive] = (chances[alive].max() * shares)[branches]
            taken = int(shares.argmax())
            chances[alive] /= np.where(branches == taken, 1, sizes[branches])
            alive = [option for option, branch in zip(alive, branches, strict=True) if branch == taken]
            self._tokens.append(int(tokens[taken]))
            at += 1
        self._tokens += spelt[alive[0]][at:]
        return alive[0], chances.tolist()

    def write(self, most: int, *, until: bytes | None = None, seed: int = 0) -> str:
        """Free text, which stops before a token that holds `until`. Greedy, unless there is a seed to sample by."""
        written, noise = b"", np.random.default_rng(seed)
        for _ in range(most):
            logits = self._logits()
            token = int(np.argmax(logits + 0.7 * noise.gumbel(size=len(logits)) if seed else logits))
            spelling = self._model.spell(token, special=True)
            if self._model.ends_answer(token) or (until and until in spelling):
                break
            self._tokens.append(token)
            written += spelling
        return written.decode(errors="replace")

    def _logits(self) -> Floats:
        """For the next token. What the last call read, and this one shares, is not read again."""
        tokens = self._tokens
        if len(tokens) > self._length:
            raise ModelError(f"{self._model.path} holds {self._length} tokens, too few for a prompt and its answer")
        kept = next((at for at, (old, new) in enumerate(zip(self._cached, tokens, strict=False)) if old != new), None)
        kept = min(len(self._cached) if kept is None else kept, len(tokens) - 1)
        if kept < len(self._cached) and not self._model.can_rewind:
            kept = 0
        self._decoder.forget(0, kept)
        self._cached = tokens.copy()
        (logits,) = self._decoder.logits([Run(0, kept, tokens[kept:], 1)])
        assert isinstance(logits, np.ndarray)
        return logits


def _softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max())
    weights /= weights.sum()
    return weights


def open_respondent(path: Path, hardware: Hardware = WHOLE_MACHINE) -> AbstractContextManager[Respondent]:
    return placed(path, hardware, Respondent)
