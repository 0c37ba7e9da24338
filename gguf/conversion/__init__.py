"""Writes a model's GGUF, with any adapter merged in, with numpy alone: llama.cpp's converters need torch."""

import json
from pathlib import Path

import numpy as np
from gguf import MODEL_ARCH, MODEL_ARCH_NAMES, GGUFWriter, get_tensor_name_map
from safetensors.numpy import load_file

from ...schemas.errors import ModelError
from ..card import KEY, Card, pack_head
from ..confidence import read_scales
from ..shipped import CHAT_SETTINGS, HEAD, Published, Shipped
from .architectures import architecture_of
from .tensors import merged, read_tensors
from .tokenizers import write_tokenizer


def convert(shipped: Shipped | Published, base: Path, target: Path) -> None:
    """`base` is a folder with the base model's config, tokenizer and weights. One tensor is in memory at a time."""
    config = json.loads((base / "config.json").read_bytes())
    architecture, describe = architecture_of(config)
    writer = GGUFWriter(target, MODEL_ARCH_NAMES[architecture])
    writer.add_name(f"hustings {shipped.name}")
    tensors = read_tensors(base, f"{config['model_type']}.")
    if isinstance(shipped, Shipped):
        writer.add_string(KEY, _card(shipped).model_dump_json())
        tensors |= merged(tensors, shipped.weights)
    elif template := json.loads((base / CHAT_SETTINGS).read_bytes()).get("chat_template"):
        writer.add_chat_template(template)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    write_tokenizer(writer, config, json.loads((base / "tokenizer.json").read_bytes()))
    describe(writer, config, tensors)
    names, kinds = get_tensor_name_map(architecture, config["num_hidden_layers"]), []
    for name, (shape, _) in tensors.items():
        # A decoder may have billions of weights, and is published in 16 bits.
        kinds.append(kind := np.dtype("f2" if architecture != MODEL_ARCH.BERT and len(shape) > 1 else "f4"))
        ours = names.get_name(name, try_suffixes=(".weight", ".bias")) or name
        writer.add_tensor_info(ours, shape, kind, int(np.prod(shape)) * kind.itemsize)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for tensor, kind in zip(tensors.values(), kinds, strict=True):
        writer.write_tensor_data(tensor.load().astype(kind, copy=False))
    writer.close()


def check_convertible(base: Path, *, decoder: bool) -> None:
    """Raises ModelError now, and not after hours of training."""
    config = json.loads((base / "config.json").read_bytes())
    architecture, describe = architecture_of(config)
    if decoder == (architecture == MODEL_ARCH.BERT):
        raise ModelError(f"a {config['model_type']} model is not a base for this engine")
    unwritten = GGUFWriter(None, MODEL_ARCH_NAMES[architecture])
    write_tokenizer(unwritten, config, json.loads((base / "tokenizer.json").read_bytes()))
    describe(unwritten, config, read_tensors(base, f"{config['model_type']}."))


def _card(shipped: Shipped) -> Card:
    scales = read_scales(shipped.weights)
    if shipped.engine == "jaet":
        return Card(engine="jaet", confidence=scales, prompt=shipped.prompt, piece_characters=shipped.piece_characters)
    return Card(engine="one-pass", confidence=scales, head=pack_head(**load_file(shipped.weights / HEAD)))
