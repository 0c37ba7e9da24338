"""Real training, for a few steps."""

import json
import re
from dataclasses import replace

import pytest

from hustings.gguf.confidence import read_scales
from hustings.gguf.files import base_folder
from hustings.gguf.shipped import SHIPPED
from hustings.training.debates.recipe import DEFAULTS
from hustings.training.debates.sources import read_labelled

torch = pytest.importorskip("torch")
bnb = pytest.importorskip("bitsandbytes")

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
    assert read_scales(out) != read_scales(SHIPPED[engine].weights)
    assert "differs in its seed" in hustings(*command, "--seed=1").stderr
    other = "jaet" if engine == "one-pass" else "one-pass"
    assert f"for the {engine} engine" in refusal(
        "train", data, "--from", out, "--engine", other, "--out", tmp_path / "x"
    )


def losses(result):
    assert result.returncode == 0, result.stderr
    return [float(loss) for loss in re.findall(r"loss (\d+\.\d+)", result.stderr)]


def test_the_papers_recipe_learns_in_four_bits_on_the_small_model(hustings, data, tmp_path):
    out = tmp_path / "paper"
    seen = losses(hustings("train", data, "--preset=paper", "--base=smollm2", "--out", out, "--rate=2e-3"))
    assert seen[-1] < seen[0]
    assert json.loads((out / "adapter_config.json").read_text())["r"] == 16
    line = hustings("annotate", "-", "--model", out / "paper.gguf", input="GUEST: We won in ohio.")
    assert json.loads(line.stdout)["text"] == "We won in ohio."


def test_the_papers_loss_counts_each_turn_alike_and_scores_only_the_answer(tiny_base, data, tmp_path):
    from hustings.training.debates import loop
    from hustings.training.debates.jaet import JaetLearner
    from hustings.training.debates.paper import PAPER, on_base

    recipe = replace(PAPER, model=on_base(PAPER.model, str(base := tiny_base("qwen2"))), epochs=1)
    learner, turns, told = JaetLearner(recipe, base), read_labelled(data, {}), []
    assert {layer.weight.quant_type for layer in learner.model.modules() if type(layer) is bnb.nn.Linear4bit} == {"nf4"}
    means = []
    learner.model.train()
    for tokens, targets, _ in (example for turn in turns for example in learner.examples(turn, None)):
        labels = torch.cat([torch.tensor([-100]), targets])[None]  # transformers shifts them itself
        means.append(learner.model(torch.cat([tokens, targets[-1:]])[None], labels=labels).loss.item())
    loop.fit(learner, recipe, turns, tmp_path / "checkpoint.pt", told.append)
    assert [step.loss for step in told] == pytest.approx([sum(means) / 3], rel=2e-3)


def test_another_base_and_a_teacher_carry_over_to_the_next_run(hustings, tiny_base, tmp_path):
    (data := tmp_path / "entities.txt").write_text("GUEST: We must raise police pay in <location>Ohio</location>.")
    first, second = tmp_path / "first", tmp_path / "second"
    losses(hustings("train", data, "--base", tiny_base("mistral"), "--teacher=shipped", "--out", first))
    (taught,) = read_labelled(first / "taught.jsonl", {})
    assert (taught.arguments[0].label, taught.arguments_complete, len(taught.entities)) == ("claim", True, 1)
    losses(hustings("train", first / "taught.jsonl", "--from", first, "--out", second))
    line = hustings("annotate", "-", "--model", second / "second.gguf", input="GUEST: We won in Ohio.")
    assert json.loads(line.stdout)["text"] == "We won in Ohio."


def test_the_shipped_recipe_runs_its_stages_in_order(hustings, data, tmp_path):
    out = tmp_path / "again"
    losses(hustings("train", data, "--preset=shipped", "--epochs=1", "--out", out))
    assert json.loads((out / "run.json").read_text())["start"] == str(out / "stage-2")
    ours, theirs = (json.loads((at / "adapter_config.json").read_text()) for at in (out, SHIPPED["one-pass"].weights))
    assert (ours["r"], ours["target_modules"]) == (theirs["r"], theirs["target_modules"])
    assert (out / "again.gguf").exists()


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
        learner = OnePassLearner(recipe, base_folder(recipe.model), turns)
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
    assert "for the jaet engine" in refusal("train", data, "--preset=paper", "--engine=one-pass", *out)
    assert "takes no --from" in refusal("train", data, "--preset=shipped", "--from", *out)
    assert "No such file" in refusal("train", data, "--teacher", tmp_path / "absent.gguf", *out)
    assert "not a base for this engine" in hustings("train", data, "--base=FacebookAI/roberta-base", *out).stderr
    assert "is not empty" in hustings("train", data, "--out", tmp_path).stderr
    assert not (tmp_path / "out").exists()
