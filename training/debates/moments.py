"""Measures the inputs of each of the encoder's layers, which quantizing needs."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import torch
from gguf import MODEL_ARCH, get_tensor_name_map
from peft.tuners.lora import LoraLayer

from .learner import DEVICE


@torch.no_grad()
def input_moments(encoder: Any, windows: Iterable[torch.Tensor]) -> dict[str, torch.Tensor]:
    """The mean and the standard deviation of each feature, by the layer's name in the GGUF."""
    names = get_tensor_name_map(MODEL_ARCH.BERT, encoder.config.num_hidden_layers)
    sums: dict[str, torch.Tensor] = {}

    def note(name: str, _: object, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0][0].double()
        sums[name] = sums.get(name, 0) + torch.stack([rows.sum(0), rows.square().sum(0)])

    layers = [(name, layer) for name, layer in encoder.get_base_model().named_modules() if isinstance(layer, LoraLayer)]
    hooks = [layer.register_forward_pre_hook(partial(note, str(names.get_name(name)))) for name, layer in layers]  # type: ignore[attr-defined]
    tokens = sum(encoder(input_ids=window[None].to(DEVICE))[0].shape[1] for window in windows)
    for hook in hooks:
        hook.remove()
    moments = {}
    for name, (mean, square) in ((name, total / tokens) for name, total in sums.items()):
        moments[name] = torch.stack([mean, (square - mean**2).clamp(min=0).sqrt()]).half().cpu()
    return moments
