"""Records what the training recipe's own code makes of a few texts, in float32 on transformers.

    python record.py RECIPE_FOLDER      # needs torch, transformers and peft

Run it again whenever the one-pass weights change.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

sys.path.insert(0, sys.argv[1])
import one_pass as recipe

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
WEIGHTS = ROOT / "gguf/weights/one-pass"
BASE = {
    "pretrained_model_name_or_path": "FacebookAI/roberta-base",
    "revision": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}

speeches = [line.partition(": ")[2] for line in (ROOT / "cli/sample_debate.txt").read_text().splitlines()[4:]]
texts = [
    "Ms. Calderón’s plan — “free buses” — costs $4,500,000 (< 2%), and we can't pay; I've said so since 2019.",
    "Привет, 世界! 🙂 The  Senate\tvoted\n\non Tuesday.",
    " ".join(filter(None, speeches))[:3200],  # two windows
]

tokenizer = AutoTokenizer.from_pretrained(**BASE)
encoder = PeftModel.from_pretrained(AutoModel.from_pretrained(**BASE, add_pooling_layer=False), WEIGHTS).eval()
head = load_file(WEIGHTS / "head.safetensors")


@torch.no_grad()
def states_of(ids):
    return encoder(input_ids=torch.tensor([ids])).last_hidden_state[0]


def logits_of(ids):
    return (states_of(ids) @ head["weight"].T + head["bias"]).numpy()


cases = [{**recipe.tag(tokenizer, logits_of, {"text": t}), "tokens": recipe.encode(tokenizer, t)[0]} for t in texts]
(HERE / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
framed = [tokenizer.cls_token_id, *cases[0]["tokens"], tokenizer.sep_token_id]
np.save(HERE / "states.npy", states_of(framed).numpy().astype(np.float16))
