"""The one-pass weights in transformers, on the CPU."""

from collections.abc import Sequence
from typing import Any

import torch
from peft import PeftModel
from transformers import AutoModel
from transformers.utils import logging

from ..gguf.shipped import SHIPPED
from . import Setting
from .batching import States, Tokens, in_batches


def merged_encoder(attention: str) -> Any:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    shipped = SHIPPED["one-pass"]
    base = AutoModel.from_pretrained(
        shipped.base, revision=shipped.revision, add_pooling_layer=False, attn_implementation=attention
    )
    return PeftModel.from_pretrained(base, shipped.weights).merge_and_unload().eval()


class Transformers:
    def __init__(self, setting: Setting) -> None:
        torch.set_num_threads(setting.threads)
        kind = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self._encoder = merged_encoder("sdpa").to(kind)

    def close(self) -> None:
        del self._encoder

    def run(self, inputs: Sequence[list[int]]) -> list[States]:
        return in_batches(inputs, self._encode)

    @torch.inference_mode()
    def _encode(self, tokens: Tokens, mask: Tokens) -> States:
        states: States = self._encoder(torch.from_numpy(tokens), torch.from_numpy(mask))[0].float().numpy()
        return states
