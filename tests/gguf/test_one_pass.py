"""The GGUF against the same weights in transformers."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from hustings.cli.benchmarks.turns import read_turns
from hustings.cli.engine import shipped_file
from hustings.cli.folders import cache_folder
from hustings.gguf.calibration import quantize_calibrated
from hustings.gguf.conversion import convert
from hustings.gguf.engines import open_engine
from hustings.gguf.files import base_folder, model_file
from hustings.gguf.hardware import Hardware
from hustings.gguf.llama import Encoder, Model, quantize
from hustings.gguf.shipped import MOMENTS, SHIPPED
from hustings.peers import Setting
from hustings.schemas.speech import Speech

SHIPPED_MODEL = SHIPPED["one-pass"]
TURNS = [
    Speech(text=text)
    for text in (
        "Ms. Calderón’s plan — “free buses” — costs $4,500,000 (< 2%), and we can't pay; I've said so since 2019.",
        "Привет, 世界! 🙂 The  Senate\tvoted\n\non Tuesday.",
        " ".join(turn.text for turn in read_turns(None))[:3200],  # two windows
    )
]


@pytest.fixture(scope="module")
def reference(engines):
    """Each turn's windows, and their states in transformers."""
    peers = pytest.importorskip("hustings.peers.in_transformers")
    peer = peers.Transformers(Setting(shipped_file("one-pass"), 2, 0, cache_folder(), None))
    peer._encoder = peers.merged_encoder("sdpa")  # in 32 bits on any processor
    return [(prepared, peer.run(prepared.inputs)) for prepared in map(engines["one-pass"].prepare, TURNS)]


@pytest.fixture
def unquantized(tmp_path):
    convert(SHIPPED_MODEL, base_folder(SHIPPED_MODEL), path := tmp_path / "f32.gguf")
    yield path
    for each in tmp_path.iterdir():
        each.unlink()


def distance(path, reference):
    """One less the mean cosine of the token states."""
    prepared, states = reference[-1]
    with closing(Model(path)) as model, closing(Encoder(model)) as encoder:
        ours = encoder.states(prepared.inputs[0], 2)
        return 1 - ((ours * states[0]).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(states[0], axis=1)).mean()


def test_tokens_are_the_references():
    tokenizer = pytest.importorskip("transformers").AutoTokenizer.from_pretrained(base_folder(SHIPPED_MODEL))
    with closing(Model(shipped_file("one-pass"))) as model:
        for text in (f" {turn.text}" for turn in TURNS):
            assert model.tokenize(text.encode()) == tokenizer.encode(text, add_special_tokens=False)


def test_states_and_spans_are_the_references_across_windows(unquantized, reference):
    assert len(reference[-1][1]) == 2
    assert distance(unquantized, reference) < 1e-4
    with open_engine(unquantized) as tagger:
        both = [list(tagger.tag(TURNS)), [prepared.read(states) for prepared, states in reference]]
    ours, theirs = (
        {(at, span.rated(None)): span.confidence for at, it in enumerate(side) for span in it.arguments + it.entities}
        for side in both
    )
    # A span that is all but a tie can go either way, and has little confidence.
    sure = {place for side in (ours, theirs) for place, confidence in side.items() if confidence > 0.3}
    assert len(sure) > 40
    assert {place: ours.get(place) for place in sure} == pytest.approx(
        {place: theirs.get(place) for place in sure}, abs=0.02
    )


def test_calibration_changes_no_state_and_halves_the_error_of_quantizing(unquantized, reference):
    plain, calibrated = unquantized.with_name("plain.gguf"), unquantized.with_name("calibrated.gguf")
    quantize(unquantized, plain, "Q4_0")
    quantize_calibrated(unquantized, calibrated, "Q4_0", SHIPPED_MODEL.weights / MOMENTS)
    assert distance(unquantized, reference) < 1e-4
    assert distance(calibrated, reference) < distance(plain, reference) / 2
    assert distance(model_file(replace(SHIPPED_MODEL, quantization="Q4_K"), cache_folder()), reference) < 0.04


def test_tags_do_not_depend_on_the_batch_or_the_threads(engines):
    together = list(engines["one-pass"].tag(TURNS))
    assert together == [next(engines["one-pass"].tag([turn])) for turn in TURNS]
    with open_engine(shipped_file("one-pass"), hardware=Hardware(threads=1)) as single:
        assert together == list(single.tag(TURNS))
