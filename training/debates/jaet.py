"""Trains the jaet engine: an adapter for a decoder that writes each turn again with its tags."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM, AutoTokenizer

from ...analysis.corpus import LabelledTurn
from ...gguf.casing import readable_case
from ...gguf.jaet import UNNAMED, tagged_speaker
from ...gguf.vocabulary import STAND_IN
from ...schemas.inline import render
from ...schemas.sentences import pieces
from ...schemas.settling import settle
from ...schemas.spans import Annotation
from .editing import cut
from .learner import DEVICE, UNSCORED, Example, adapted, mixed_precision, padded, save_adapter
from .recipe import Recipe


class JaetLearner:
    def __init__(self, recipe: Recipe, base: Path) -> None:
        self._recipe, self._tokenizer = recipe, AutoTokenizer.from_pretrained(base)
        self._decoder = AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)
        self.model: torch.nn.Module = adapted(self._decoder, recipe, "all-linear").to(DEVICE)

    def examples(self, turn: LabelledTurn, random: Random) -> Iterator[Example]:
        """An answer has both layers, so a turn whose arguments are only partly marked would teach it to skip them."""
        if not turn.arguments_complete:
            return
        speaker, shipped = turn.speaker or UNNAMED, self._recipe.model
        # The engine shows a spoken `<` as another character too.
        turn = turn.model_copy(update={"text": readable_case(turn.text).replace("<", STAND_IN)})
        for piece in (cut(turn, *bounds) for bounds in pieces(turn.text, shipped.piece_characters)):
            spans = settle(piece.text, Annotation(arguments=piece.arguments, entities=piece.entities))
            prompt = self._encode(str(shipped.prompt).replace("{}", f"{speaker}: {piece.text}"))
            answer = self._encode(f"{tagged_speaker(speaker)} {render(piece.text, spans)}")
            targets = [*[UNSCORED] * (len(prompt) - 1), *answer, self._decoder.config.eos_token_id]
            yield Example(torch.tensor(prompt + answer), torch.tensor(targets))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        tokens, targets = padded(batch, 0)
        scored = targets != UNSCORED
        with mixed_precision():
            logits = self._decoder.lm_head(self._decoder.model(tokens, use_cache=False)[0][scored])
        # Answers are about half of a batch.
        return cross_entropy(logits.float(), targets[scored], reduction="sum") * 2 / self._recipe.batch

    def save(self, folder: Path, turns: Sequence[LabelledTurn]) -> None:
        save_adapter(self.model, self._recipe, folder)
