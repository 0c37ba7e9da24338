"""Writes the one-pass encoder for ONNX Runtime: with its fused operators, and then also quantized."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnx import TensorProto
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

from .in_transformers import merged_encoder


class _Encoder(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = merged_encoder("eager")  # the form of attention that the optimizer knows how to fuse

    def forward(self, tokens: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self.encoder(input_ids=tokens, attention_mask=mask)[0]
        return states


def export(folder: Path) -> None:
    logging.disable(logging.WARNING)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch, warnings.catch_warnings(action="ignore"):
        plain, whole = Path(scratch, "plain.onnx"), Path(scratch, "whole")
        whole.mkdir()
        module, tokens = _Encoder().eval(), torch.arange(100, 180).view(2, 40)
        torch.onnx.export(
            module,
            (tokens, torch.ones_like(tokens)),
            plain,
            input_names=["tokens", "mask"],
            output_names=["states"],
            dynamic_axes={name: {0: "windows", 1: "length"} for name in ("tokens", "mask", "states")},
            opset_version=17,
            dynamo=False,
        )
        config = module.encoder.config
        fused = optimize_model(str(plain), "bert", config.num_attention_heads, config.hidden_size)
        fused.save_model_to_file(str(whole / "float32.onnx"))
        quantize_dynamic(
            whole / "float32.onnx",
            whole / "int8.onnx",
            per_channel=True,
            reduce_range=not torch.cpu._is_vnni_supported(),  # without VNNI, eight bits can overflow
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        whole.replace(folder)
