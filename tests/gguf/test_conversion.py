"""Each family of base model, as a GGUF on llama.cpp, against the same folder in transformers."""

import json
import shutil
from contextlib import closing

import numpy as np
import pytest

from hustings.gguf.conversion import check_convertible, convert
from hustings.gguf.llama import Decoder, Model, Run
from hustings.gguf.shipped import Published
from hustings.schemas.errors import ModelError

transformers = pytest.importorskip("transformers")

TEXT = "The council's budget rose 12345% in 2019, Inés said.\n<claim>We must raise police pay</claim> 🙂 " * 3


@pytest.mark.parametrize("family", ["mistral", "llama", "qwen2"])
def test_tokens_and_logits_are_the_references(tiny_base, tmp_path, family):
    import torch

    base = tiny_base(family)
    assert len(list(base.glob("*.safetensors"))) > 1
    convert(Published(str(base), "", "F16"), base, path := tmp_path / "model.gguf")
    tokens = transformers.AutoTokenizer.from_pretrained(base).encode(TEXT)
    reference = transformers.AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)
    expected = reference(torch.tensor([tokens])).logits[0, -8:].detach().numpy()
    with closing(Model(path, gpu_layers=0)) as model, closing(Decoder(model, 1, 512, 8)) as decoder:
        assert model.tokenize(TEXT.encode(), as_prompt=True) == tokens
        assert model.ends_answer(2)
        found = np.array(decoder.logits([Run(0, 0, tokens, 8)]))
    assert np.abs(found - expected).mean() < 0.03 * expected.std()


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"model_type": "gemma"}, "'gemma'"), ({"rope_parameters": {"rope_type": "yarn", "rope_theta": 1}}, "'yarn'")],
)
def test_what_would_be_converted_wrongly_is_refused(tiny_base, tmp_path, change, cause):
    config = shutil.copytree(tiny_base("qwen2"), tmp_path / "base") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(ModelError, match=cause):
        check_convertible(config.parent, decoder=True)
