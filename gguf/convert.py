"""Writes a model's GGUF, with any adapter merged in, with numpy alone: llama.cpp's converters need torch."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, which safetensors then uses)
import numpy as np
from gguf import MODEL_ARCH, MODEL_ARCH_NAMES, GGUFWriter, PoolingType, TokenType, get_tensor_name_map
from safetensors.numpy import load_file

from .card import KEY, Card, pack_head
from .llama import Floats
from .shipped import HEAD, Published, Shipped

Config = dict[str, Any]
Tensors = dict[str, Floats]

CHAT_SETTINGS = "tokenizer_config.json"
_POSITIONS = "embeddings.position_embeddings.weight"


def convert(shipped: Shipped | Published, base: Path, target: Path) -> None:
    """`base` is a folder with the base model's config, tokenizer and weights."""
    config = json.loads((base / "config.json").read_bytes())
    architecture, describe = _ARCHITECTURES[config["model_type"]]
    writer = GGUFWriter(target, MODEL_ARCH_NAMES[architecture])
    writer.add_name(f"hustings {shipped.name}")
    tensors = {
        name.removeprefix(f"{config['model_type']}."): tensor.astype(np.float32, copy=False)
        for name, tensor in load_file(base / "model.safetensors").items()
    }
    if isinstance(shipped, Shipped):
        writer.add_string(KEY, _card(shipped).model_dump_json())
        _merge(shipped, tensors)
    elif template := json.loads((base / CHAT_SETTINGS).read_bytes()).get("chat_template"):
        writer.add_chat_template(template)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    tokenizer = json.loads((base / "tokenizer.json").read_bytes())
    _VOCABULARIES[tokenizer["model"].get("type", "BPE")](writer, config, tokenizer)
    describe(writer, config, tensors)
    names = get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, tensor in tensors.items():
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")) or name, tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _card(shipped: Shipped) -> Card:
    if shipped.engine == "jaet":
        return Card(engine="jaet", prompt=shipped.prompt, piece_characters=shipped.piece_characters)
    return Card(engine="one-pass", head=pack_head(**load_file(shipped.weights / HEAD)))


def _merge(shipped: Shipped, tensors: Tensors) -> None:
    adapter = load_file(shipped.weights / "adapter_model.safetensors")
    settings = json.loads((shipped.weights / "adapter_config.json").read_bytes())
    scale = settings["lora_alpha"] / settings["r"]
    for name, down in adapter.items():
        if ".lora_A" in name:
            up = adapter[name.replace(".lora_A", ".lora_B")]
            adapted = name.removeprefix("base_model.model.").replace(".lora_A", "")
            tensors[adapted] = tensors[adapted] + scale * up.astype(np.float32) @ down.astype(np.float32)


def _tokens(writer: GGUFWriter, tokenizer: Config) -> dict[str, bool]:
    """The tokens in order, and whether each is a control token."""
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | special
    tokens = {token: token in special for token in sorted(numbers, key=numbers.get)}
    writer.add_token_types([TokenType.CONTROL if control else TokenType.NORMAL for control in tokens.values()])
    return tokens


def _byte_pairs(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(list(_tokens(writer, tokenizer)))
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])


def _word_pieces(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    # WordPiece marks the pieces that continue a word; llama.cpp marks those that begin one.
    tokens, numbers = _tokens(writer, tokenizer), tokenizer["model"]["vocab"]
    writer.add_tokenizer_model("bert")
    writer.add_token_list(
        [
            token if control else token[2:] if token[:2] == "##" else f"\u2581{token}"
            for token, control in tokens.items()
        ]
    )
    writer.add_bos_token_id(numbers["[CLS]"])
    writer.add_eos_token_id(numbers["[SEP]"])
    writer.add_sep_token_id(numbers["[SEP]"])
    writer.add_unk_token_id(numbers["[UNK]"])
    writer.add_pad_token_id(config["pad_token_id"])


def _bert(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    for name in [name for name in tensors if name.startswith(("lm_head.", "pooler.", "embeddings.position_ids"))]:
        del tensors[name]
    writer.add_context_length(len(tensors[_POSITIONS]))
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(PoolingType.NONE)
    writer.add_token_type_count(config["type_vocab_size"])


def _roberta(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    # RoBERTa counts positions from just past its padding token; llama.cpp counts from 0.
    tensors[_POSITIONS] = tensors[_POSITIONS][config["pad_token_id"] + 1 :]
    _bert(writer, config, tensors)
    writer.add_tokenizer_pre("roberta-bpe")
    writer.add_sep_token_id(config["eos_token_id"])


def _llama(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    # transformers rotates the two halves of each head against each other; llama.cpp rotates neighbours.
    head = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in tensors.items():
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            tensors[name] = tensor.reshape(-1, 2, head // 2, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(head)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)


_VOCABULARIES = {"BPE": _byte_pairs, "WordPiece": _word_pieces}
_ARCHITECTURES = {
    "bert": (MODEL_ARCH.BERT, _bert),
    "roberta": (MODEL_ARCH.BERT, _roberta),
    "llama": (MODEL_ARCH.LLAMA, _llama),
}
