"""Trains the one-pass engine: an adapter for the encoder, and the heads."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoTokenizer

from ...analysis.corpus import LabelledTurn
from ...gguf.bio import label_names
from ...gguf.casing import readable_case
from ...gguf.shipped import HEAD, MOMENTS
from ...gguf.windows import first_tokens, shown, windows
from ...schemas.spans import ARGUMENTS, ENTITIES, WORD, bio
from .habits import Habits
from .learner import DEVICE, UNSCORED, Example, adapted, mixed_precision, padded, save_adapter
from .moments import input_moments
from .recipe import Recipe

_LABELS = (label_names(ARGUMENTS), label_names(ENTITIES))
_MEASURED_TURNS = 80
# Annotators disagree about arguments, and at equal weights that noise drowns the rarer kinds of entity.
_ENTITY_WEIGHT = 3
# A span has one first word and a dozen others, which would otherwise take nearly all of the loss.
_FIRST_WORD_WEIGHT = 1.5
# So many words and marks on end with no argument, in a turn that has some, were more likely skipped than judged.
_SKIPPED = 90


class OnePassLearner:
    def __init__(self, recipe: Recipe, base: Path, turns: Sequence[LabelledTurn]) -> None:
        self._recipe, self._tokenizer = recipe, AutoTokenizer.from_pretrained(base)
        # Dropout in attention would turn off its fused kernel.
        dropout = {"hidden_dropout_prob": recipe.dropout, "attention_probs_dropout_prob": 0}
        encoder = AutoModel.from_pretrained(base, add_pooling_layer=False, dtype=torch.float32, **dropout)
        self._window = encoder.config.max_position_embeddings - 4  # two unused positions, and the two ends
        self.encoder = adapted(encoder, recipe, ["query", "key", "value", "dense"])
        self._head = torch.nn.Linear(encoder.config.hidden_size, sum(map(len, _LABELS)))
        if recipe.start:
            self._head.load_state_dict(load_file(recipe.start / HEAD))
        self._habits = Habits(turns, len(_LABELS[0]))
        self._weights = torch.tensor([_FIRST_WORD_WEIGHT if name[0] == "B" else 1 for name in _LABELS[0]]).to(DEVICE)
        self.model: torch.nn.Module = torch.nn.ModuleList([self.encoder, self._head, self._habits]).to(DEVICE)

    def examples(self, turn: LabelledTurn, random: Random) -> Iterator[Example]:
        """A word's first token has its two labels."""
        tokenizer, text = self._tokenizer, readable_case(turn.text)
        tokens = self._tokens(text)
        sizes = map(len, tokenizer.convert_ids_to_tokens(tokens))  # a character there stands for a byte
        firsts = first_tokens(text, sizes, [word.start() for word in WORD.finditer(turn.text)])
        targets = [[UNSCORED, UNSCORED] for _ in tokens]
        for layer, spans in enumerate((turn.arguments, turn.entities)):
            if (turn.arguments_complete, turn.entities_complete)[layer]:
                labels = [_LABELS[layer].index(label) for label in bio(turn.text, spans)]
                for first, label in zip(firsts[::-1], (labels if layer else _judged(labels))[::-1], strict=True):
                    targets[first][layer] = label
        for at, target in enumerate(targets):
            if random.random() < self._recipe.masked:
                tokens[at], target[1] = tokenizer.mask_token_id, UNSCORED
        edge = [UNSCORED, UNSCORED]
        for window in windows(len(tokens), self._window):
            yield Example(self._framed(tokens[window]), torch.tensor([edge, *targets[window], edge]), turn.debate)

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(shown(text), add_special_tokens=False, split_special_tokens=True))

    def _framed(self, tokens: list[int]) -> torch.Tensor:
        return torch.tensor([self._tokenizer.cls_token_id, *tokens, self._tokenizer.sep_token_id])

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        tokens, targets = padded(batch, self._tokenizer.pad_token_id)
        with mixed_precision():
            states = self.encoder(input_ids=tokens, attention_mask=tokens != self._tokenizer.pad_token_id)[0]
        arguments, entities = self._head(states.float()).split(list(map(len, _LABELS)), -1)
        arguments = arguments + self._habits([example.debate for example in batch])
        argued = cross_entropy(arguments.flatten(0, 1), targets[..., 0].flatten(), self._weights, reduction="sum")
        named = cross_entropy(entities.flatten(0, 1), targets[..., 1].flatten(), reduction="sum")
        return (argued + _ENTITY_WEIGHT * named) / self._recipe.batch

    def save(self, folder: Path, turns: Sequence[LabelledTurn]) -> None:
        save_adapter(self.encoder, self._recipe, folder)
        measured = (readable_case(turn.text) for turn in turns[:: max(len(turns) // _MEASURED_TURNS, 1)])
        inputs = (self._framed(self._tokens(text)[: self._window]) for text in measured)
        save_file(input_moments(self.encoder, inputs), folder / MOMENTS)
        self._head.bias.data[: len(self._recipe.lean)] += torch.tensor(self._recipe.lean).to(DEVICE)
        save_file(self._head.state_dict(), folder / HEAD)


def _judged(labels: list[int]) -> list[int]:
    runs = [list(run) for _, run in groupby(labels, bool)]
    return [UNSCORED if len(runs) > 1 and len(run) > _SKIPPED and not label else label for run in runs for label in run]
