"""Trains the jaet engine: an adapter for a decoder that writes each turn again with its tags."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from peft import prepare_model_for_kbit_training
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig

from ...analysis.corpus import LabelledTurn
from ...gguf.casing import readable_case
from ...gguf.conversion.tokenizers import end_token
from ...gguf.jaet import UNNAMED, tagged_speaker
from ...gguf.vocabulary import STAND_IN
from ...schemas.sentences import pieces
from .editing import cut, tagged_text
from .learner import DEVICE, UNSCORED, Example, adapted, has_bfloat16, mixed_precision, padded, save_adapter
from .recipe import Recipe


class JaetLearner:
    def __init__(self, recipe: Recipe, base: Path) -> None:
        self._recipe, self._tokenizer = recipe, AutoTokenizer.from_pretrained(base)
        self._decoder = _decoder(base, recipe.four_bits)
        self.model: torch.nn.Module = adapted(self._decoder, recipe, "all-linear")

    def examples(self, turn: LabelledTurn, random: Random) -> Iterator[Example]:
        speaker, recipe = turn.speaker or UNNAMED, self._recipe
        # The engine shows a spoken `<` as another character too.
        turn = turn.model_copy(update={"text": readable_case(turn.text).replace("<", STAND_IN)})
        for piece in (cut(turn, *bounds) for bounds in pieces(turn.text, recipe.model.piece_characters)):
            source = str(recipe.model.prompt).replace("{}", f"{speaker}: {tagged_text(piece, recipe.given)}")
            prompt = self._tokenizer.encode(source)
            written = f"{tagged_speaker(speaker)} {tagged_text(piece, recipe.written)}"
            answer = self._tokenizer.encode(written, add_special_tokens=False)
            targets = [*[UNSCORED] * (len(prompt) - 1), *answer, end_token(self._decoder.config.eos_token_id)]
            yield Example(torch.tensor([*prompt, *answer]), torch.tensor(targets))

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        tokens, targets = padded(batch, 0)
        scored = targets != UNSCORED
        with mixed_precision():
            logits = self._decoder.lm_head(self._decoder.model(tokens, use_cache=False)[0][scored])
        if self._recipe.by_turn:
            return cross_entropy(logits.float(), targets[scored])
        # Answers are about half of a batch.
        return cross_entropy(logits.float(), targets[scored], reduction="sum") * 2 / self._recipe.batch

    def save(self, folder: Path, turns: Sequence[LabelledTurn]) -> None:
        save_adapter(self.model, self._recipe, folder)


def _decoder(base: Path, four_bits: bool) -> Any:
    if not four_bits:
        return AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32, device_map=DEVICE)
    working = torch.bfloat16 if has_bfloat16() else torch.float32
    nf4 = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=working)  # type: ignore[no-untyped-call]
    decoder = AutoModelForCausalLM.from_pretrained(base, quantization_config=nf4, device_map=DEVICE)
    return prepare_model_for_kbit_training(decoder)  # type: ignore[no-untyped-call]
