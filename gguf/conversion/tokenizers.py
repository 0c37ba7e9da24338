"""A tokenizer, from the file that transformers reads to a GGUF's metadata."""

import json
import re

from gguf import GGUFWriter, TokenType

from ...schemas.errors import ModelError
from .architectures import Config

_BYTE = re.compile(r"<0x[0-9A-F]{2}>")
# llama.cpp knows the ways of cutting text before merging by name. Their rules for digits tell them apart.
_CUTTING = {r"\\p{N}{1,3}": "llama-bpe", r"|\\p{N}|": "qwen2", '"Digits"': "smollm"}


def end_token(ends: int | list[int]) -> int:
    """Of several, the last is the one that ends an answer."""
    return ends[-1] if isinstance(ends, list) else ends


def write_tokenizer(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    model, special = tokenizer["model"], {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = model["vocab"] | special
    tokens = sorted(numbers, key=numbers.get)
    kinds = [TokenType.CONTROL if token in special else TokenType.NORMAL for token in tokens]
    unused = range(len(tokens), config["vocab_size"])  # Qwen has more rows than tokens
    tokens, kinds = tokens + [f"[PAD{row}]" for row in unused], kinds + [TokenType.UNUSED] * len(unused)
    if model.get("type", "BPE") == "WordPiece":
        # WordPiece marks the pieces that continue a word; llama.cpp marks those that begin one.
        tokens = [
            token if token in special else token[2:] if token[:2] == "##" else f"\u2581{token}" for token in tokens
        ]
        _word_pieces(writer, numbers)
    elif model.get("byte_fallback"):
        kinds = [TokenType.BYTE if _BYTE.fullmatch(token) else kind for token, kind in zip(tokens, kinds, strict=True)]
        _sentence_pieces(writer, tokens, _merges(model))
    else:
        _byte_pairs(writer, config, tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    if model.get("type") != "WordPiece":
        writer.add_bos_token_id(config["bos_token_id"])
        writer.add_eos_token_id(end_token(config["eos_token_id"]))
        writer.add_add_bos_token(any(map(json.dumps(tokenizer["post_processor"]).count, ("SpecialToken", "Roberta"))))
    if config.get("pad_token_id") is not None:
        writer.add_pad_token_id(config["pad_token_id"])


def _merges(model: Config) -> list[list[str]]:
    return [merge.split(" ") if isinstance(merge, str) else merge for merge in model["merges"]]


def _byte_pairs(writer: GGUFWriter, config: Config, tokenizer: Config) -> None:
    rules = json.dumps(tokenizer["pre_tokenizer"])
    known = (name for sign, name in _CUTTING.items() if sign in rules)
    if not (cutting := "roberta-bpe" if config["model_type"] == "roberta" else next(known, "")):
        raise ModelError("this model's tokenizer is none of those of Llama 3, Mistral, Qwen 2 and SmolLM")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(cutting)
    writer.add_token_merges([" ".join(merge) for merge in _merges(tokenizer["model"])])


def _sentence_pieces(writer: GGUFWriter, tokens: list[str], merges: list[list[str]]) -> None:
    """llama.cpp merges first whatever makes the piece with the highest score."""
    ranks = {"".join(merge): rank for rank, merge in reversed(list(enumerate(merges)))}
    writer.add_tokenizer_model("llama")
    writer.add_token_scores([-float(ranks.get(token, len(merges))) for token in tokens])


def _word_pieces(writer: GGUFWriter, numbers: dict[str, int]) -> None:
    writer.add_tokenizer_model("bert")
    writer.add_bos_token_id(numbers["[CLS]"])
    writer.add_eos_token_id(numbers["[SEP]"])
    writer.add_sep_token_id(numbers["[SEP]"])
    writer.add_unk_token_id(numbers["[UNK]"])
