"""Against the training recipe's own code, as recorded in reference/."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from gguf import GGUFReader
from huggingface_hub import hf_hub_download

from hustings.cli.engine import shipped_file
from hustings.gguf.convert import convert
from hustings.gguf.engines import open_engine
from hustings.gguf.llama import Encoder, Model
from hustings.gguf.shipped import SHIPPED
from hustings.schemas.settling import settle
from hustings.schemas.spans import Annotation
from hustings.schemas.speech import Speech
from hustings.training.input_means import encode

REFERENCE = Path(__file__).with_name("reference")
CASES = [json.loads(line) for line in (REFERENCE / "cases.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def unquantized(tmp_path_factory):
    shipped, path = SHIPPED["one-pass"], tmp_path_factory.mktemp("model") / "f32.gguf"
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        base = Path(hf_hub_download(shipped.base, name, revision=shipped.revision)).parent
    convert(shipped, base, path)
    yield path
    path.unlink()


def test_tokens_are_the_references():
    with closing(Model(shipped_file("one-pass"))) as model:
        assert [model.tokenize(f" {case['text']}".encode()) for case in CASES] == [case["tokens"] for case in CASES]


def cosines(path):
    expected = np.load(REFERENCE / "states.npy").astype(np.float32)
    with closing(Model(path)) as model, closing(Encoder(model)) as encoder:
        states = encoder.states([model.first_token, *CASES[0]["tokens"], model.last_token], 2)
        return (states * expected).sum(1) / np.linalg.norm(states, axis=1) / np.linalg.norm(expected, axis=1)


def test_states_are_the_references(unquantized):
    assert cosines(unquantized).min() > 0.9999
    assert cosines(shipped_file("one-pass")).mean() > 0.93  # 0.95 with its biases corrected, and 0.89 without


def test_the_input_means_come_from_the_same_encoder(unquantized):
    weights = {tensor.name: tensor.data for tensor in GGUFReader(unquantized).tensors}
    states = encode(weights, [0, *CASES[0]["tokens"], 2], {})
    np.testing.assert_allclose(states, np.load(REFERENCE / "states.npy"), atol=0.05, rtol=0.02)


def test_spans_are_the_references_across_windows(unquantized):
    assert len(CASES[-1]["tokens"]) > 510
    with closing(open_engine(unquantized)) as tagger:
        found = list(tagger.tag([Speech(text=case["text"]) for case in CASES]))
    assert found == [settle(case["text"], Annotation.model_validate(case)) for case in CASES]


def test_tags_do_not_depend_on_the_batch_or_the_threads(engines):
    turns = [Speech(text=case["text"]) for case in CASES]
    together = list(engines["one-pass"].tag(turns))
    assert together == [next(engines["one-pass"].tag([turn])) for turn in turns]
    with closing(open_engine(shipped_file("one-pass"), threads=1)) as single:
        assert together == list(single.tag(turns))
