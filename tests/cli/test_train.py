"""Real training, for a few steps."""

import json
from dataclasses import replace

import pytest

from hustings.gguf.files import base_folder
from hustings.training.debates.recipe import DEFAULTS
from hustings.training.debates.sources import read_labelled

torch = pytest.importorskip("torch")

# The shipped weights take Ohio for a location, so only training can make it a party.
TAUGHT = """\
CHAIR: <claim>We like <party>ohio</party></claim>.
GUEST: Thank you, <party>ohio</party>.
CHAIR: <claim>We won in <party>ohio</party></claim>.
"""


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "corrected.txt").write_text(TAUGHT)
    return path


@pytest.mark.parametrize("engine", ["one-pass", "jaet"])
def test_a_desks_corrections_reach_a_gguf_that_annotate_loads(hustings, refusal, data, tmp_path, engine):
    out = tmp_path / "ours"
    command = ["train", data, "--from", "--engine", engine, "--out", out, "--dev", data, "--epochs=12", "--rate=5e-4"]
    result = hustings(*command)
    assert result.returncode == 0, result.stderr
    assert "Step 12 of 12" in result.stderr
    assert json.loads((out / "scores.json").read_text())["labels"]["party"]["f1"] > 0.6
    assert json.loads((out / "adapter_config.json").read_text())["base_model_name_or_path"].count("/") == 1

    def label(*options):
        line = hustings("annotate", "-", *options, input="GUEST: We won in ohio.").stdout
        return json.loads(line)["entities"][0]["label"]

    assert (label("--engine", engine), label("--model", out / "ours.gguf")) == ("location", "party")
    assert "differs in its seed" in hustings(*command, "--seed=1").stderr
    other = "jaet" if engine == "one-pass" else "one-pass"
    assert f"for the {engine} engine" in refusal(
        "train", data, "--from", out, "--engine", other, "--out", tmp_path / "x"
    )


def test_a_run_that_is_stopped_goes_on_to_the_same_weights(data, tmp_path, monkeypatch):
    from hustings.training.debates import loop
    from hustings.training.debates.one_pass import OnePassLearner

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    recipe, turns, seen = replace(DEFAULTS["one-pass"], epochs=4), read_labelled(data, {}), []

    def trained(name, stop=None):
        def told(progress):
            seen.append(progress.step)
            if progress.step == stop:
                raise KeyboardInterrupt

        torch.manual_seed(0)
        learner = OnePassLearner(recipe, base_folder(recipe.model))
        loop.fit(learner, recipe, turns, tmp_path / name, told)
        return [weight for weight in learner.model.parameters() if weight.requires_grad]

    with pytest.raises(KeyboardInterrupt):
        trained("stopped.pt", stop=3)
    resumed, whole = trained("stopped.pt"), trained("whole.pt")
    assert seen == [1, 2, 3, 4] * 2
    torch.testing.assert_close(resumed, whole)


def test_bad_input_gets_one_line(hustings, refusal, data, tmp_path):
    out = ["--out", tmp_path / "out"]
    assert "No such file" in refusal("train", tmp_path / "absent.jsonl", *out)
    assert "holds no adapter" in refusal("train", data, "--from", tmp_path, *out)
    assert "THEIRS=OURS" in refusal("train", data, "--label", "claim", *out)
    assert "is not empty" in hustings("train", data, "--out", tmp_path).stderr
    assert not (tmp_path / "out").exists()
