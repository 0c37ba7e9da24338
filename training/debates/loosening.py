"""Makes an adapter forget the turns that it has learnt by heart, and keep the task.

The task lies in the few strongest directions of each layer's change. The rest mostly holds the noise in the labels.
"""

from pathlib import Path
from typing import Any

import torch
from peft import get_peft_model_state_dict, load_peft_weights

_DIRECTIONS, _STRENGTH = 3, 0.7


@torch.no_grad()
def loosen_into(model: Any, start: Path) -> None:
    """`model` has a new adapter. Its first directions become the strongest of the one in `start`, weakened."""
    old, new = load_peft_weights(str(start), "cpu"), get_peft_model_state_dict(model, save_embedding_layers=False)
    for down in (name for name in new if ".lora_A" in name):
        up = down.replace(".lora_A", ".lora_B")
        (left, ups), (right, downs) = torch.linalg.qr(old[up].float()), torch.linalg.qr(old[down].float().T)
        outward, strengths, inward = torch.linalg.svd(ups @ downs.T)
        halves = (_STRENGTH * strengths[:_DIRECTIONS]).sqrt()
        new[up][:, :_DIRECTIONS] = left @ outward[:, :_DIRECTIONS] * halves
        new[down][:_DIRECTIONS] = halves[:, None] * inward[:_DIRECTIONS] @ right.T
