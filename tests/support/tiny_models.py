"""Small stand-ins for the paper's three base models: their architectures, kinds of tokenizer and sharded files."""

import json

import torch
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from hustings.cli.benchmarks.turns import read_turns

SPECIAL = ["<unk>", "<s>", "</s>"]
CUTS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|DIGITS| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
LLAMA_3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
SETTINGS = {
    "mistral": {"head_dim": 32},
    "llama": {"rope_scaling": LLAMA_3 | {"original_max_position_embeddings": 32}, "eos_token_id": [0, 2]},
    "qwen2": {},
}


def tokenizer_of(family):
    tokenizer, alphabet = Tokenizer(models.BPE()), pre_tokenizers.ByteLevel.alphabet()
    if family == "mistral":
        tokenizer.pre_tokenizer, alphabet = pre_tokenizers.Metaspace(prepend_scheme="first"), list("</>#")
    else:
        cuts = Regex(CUTS.replace("DIGITS", r"\p{N}{1,3}" if family == "llama" else r"\p{N}"))
        steps = [pre_tokenizers.Split(cuts, "isolated"), pre_tokenizers.ByteLevel(False, use_regex=False)]
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    trainer = trainers.BpeTrainer(
        vocab_size=700, special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([turn.text for turn in read_turns(None)] + ["1990 2019"] * 50, trainer)
    if family != "qwen2":
        tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    if family != "mistral":
        return tokenizer
    described = json.loads(tokenizer.to_str())
    model = described["model"]
    model["vocab"] |= {f"<0x{byte:02X}>": len(model["vocab"]) + byte for byte in range(256)}
    model["byte_fallback"] = True
    return Tokenizer.from_str(json.dumps(described))


def saved(family, folder):
    tokenizer = tokenizer_of(family)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>").save_pretrained(folder)
    sizes = {"hidden_size": 256, "intermediate_size": 256, "num_attention_heads": 4, "num_key_value_heads": 2}
    sizes |= {"vocab_size": tokenizer.get_vocab_size() + 5 * (family == "qwen2"), "num_hidden_layers": 2}
    usual = {"bos_token_id": 1, "eos_token_id": 2, "max_position_embeddings": 4096, "initializer_range": 0.08}
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(family, **sizes | usual | SETTINGS[family]))
    for name, weight in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(weight)
    model.to(torch.bfloat16).save_pretrained(folder, max_shard_size="1MB")
    return folder
