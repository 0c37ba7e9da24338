"""What llama.cpp needs to be told of each family of models, and how its tensors differ from those of transformers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gguf import MODEL_ARCH, GGUFWriter, PoolingType

from ...schemas.errors import ModelError
from ..llama import Floats
from .tensors import Tensor, Tensors

Config = dict[str, Any]

_POSITIONS = "embeddings.position_embeddings.weight"


def architecture_of(config: Config) -> tuple[MODEL_ARCH, Callable[[GGUFWriter, Config, Tensors], None]]:
    if config.get("model_type") not in _ARCHITECTURES:
        raise ModelError(f"a model of the type {config.get('model_type')!r} is not one of {', '.join(_ARCHITECTURES)}")
    return _ARCHITECTURES[config["model_type"]]


def _bert(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    for name in [name for name in tensors if name.startswith(("lm_head.", "pooler.", "embeddings.position_ids"))]:
        del tensors[name]
    writer.add_context_length(tensors[_POSITIONS].shape[0])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(PoolingType.NONE)
    writer.add_token_type_count(config["type_vocab_size"])


def _roberta(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    # RoBERTa counts positions from just past its padding token; llama.cpp counts from 0.
    unused, (rows, width) = config["pad_token_id"] + 1, tensors[_POSITIONS].shape
    tensors[_POSITIONS] = tensors[_POSITIONS].changed(lambda table: table[unused:], (rows - unused, width))
    _bert(writer, config, tensors)
    writer.add_sep_token_id(config["eos_token_id"])


def _decoder(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    head, rope = _head_width(config), config.get("rope_parameters") or config | (config.get("rope_scaling") or {})
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head)
    writer.add_value_length(head)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(head)
    writer.add_rope_freq_base(rope["rope_theta"])
    if (scaling := rope.get("rope_type", rope.get("type", "default"))) == "llama3":
        tensors["rope_freqs.weight"] = Tensor((head // 2,), lambda: _slowing(rope, head))
    elif scaling != "default":
        raise ModelError(f"a model whose positions are scaled by {scaling!r} cannot be converted")


def _head_width(config: Config) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _slowing(rope: Config, head: int) -> Floats:
    """Llama 3.1 slows the rotations that turn only a few times in its first context, to reach further."""
    periods = 2 * np.pi * rope["rope_theta"] ** (np.arange(0, head, 2) / head)
    turns = rope["original_max_position_embeddings"] / periods
    pace = np.interp(turns, (rope["low_freq_factor"], rope["high_freq_factor"]), (1 / rope["factor"], 1))
    return np.asarray(1 / pace, np.float32)


def _llama(writer: GGUFWriter, config: Config, tensors: Tensors) -> None:
    # transformers rotates the two halves of each head against each other; llama.cpp rotates neighbours.
    def interleave(weight: Floats) -> Floats:
        return weight.reshape(-1, 2, _head_width(config) // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)

    for name, tensor in tensors.items():
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            tensors[name] = tensor.changed(interleave)
    _decoder(writer, config, tensors)


_ARCHITECTURES = {
    "bert": (MODEL_ARCH.BERT, _bert),
    "roberta": (MODEL_ARCH.BERT, _roberta),
    "llama": (MODEL_ARCH.LLAMA, _llama),
    "mistral": (MODEL_ARCH.LLAMA, _llama),
    "qwen2": (MODEL_ARCH.QWEN2, _decoder),
}
