"""What the loop needs of an engine that is being trained, and the set-up that both engines share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from torch.nn.utils.rnn import pad_sequence

from ...analysis.corpus import LabelledTurn
from ...gguf.shipped import ADAPTER
from .loosening import loosen_into
from .recipe import Recipe

# The target of a token that has none.
UNSCORED = -100
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Example(NamedTuple):
    tokens: torch.Tensor
    targets: torch.Tensor
    debate: str | int | None = ""


class Learner(Protocol):
    # Those of its parameters that want a gradient are trained.
    model: torch.nn.Module

    def examples(self, turn: LabelledTurn, random: Random) -> Iterator[Example]: ...

    def loss(self, batch: Sequence[Example]) -> torch.Tensor: ...

    def save(self, folder: Path, turns: Sequence[LabelledTurn]) -> None:
        """All that building the GGUF needs, for which it may measure the model on some of the turns."""
        ...


def adapted(base: Any, recipe: Recipe, layers: str | list[str]) -> Any:
    if recipe.start and not recipe.loosened:
        return PeftModel.from_pretrained(base, recipe.start, is_trainable=True)
    model = get_peft_model(base, LoraConfig(r=recipe.rank, lora_alpha=recipe.rank, target_modules=layers))
    if recipe.start:
        loosen_into(model, recipe.start)
    return model


def save_adapter(model: Any, recipe: Recipe, folder: Path) -> None:
    """In 16 bits, and with the base model's name in place of the folder that it was read from."""
    config = model.peft_config["default"]
    config.base_model_name_or_path, config.revision = recipe.model.base, recipe.model.revision
    config.target_modules, config.inference_mode = sorted(config.target_modules), True
    config.save_pretrained(folder)
    weights = get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({name: weight.half() for name, weight in weights.items()}, folder / ADAPTER)


def padded(batch: Sequence[Example], padding: int) -> tuple[torch.Tensor, torch.Tensor]:
    tokens, targets = [example.tokens for example in batch], [example.targets for example in batch]
    return pad_sequence(tokens, True, padding).to(DEVICE), pad_sequence(targets, True, UNSCORED).to(DEVICE)


def has_bfloat16() -> bool:
    return bool(torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported())


def mixed_precision() -> torch.autocast:
    """bfloat16 is much faster where the processor has it, and much slower where it does not."""
    return torch.autocast(DEVICE, torch.bfloat16, enabled=has_bfloat16())
