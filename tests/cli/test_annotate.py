import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from gguf import GGUFReader


@pytest.fixture
def transcript(tmp_path):
    path = tmp_path / "debate.txt"
    path.write_text("CHAIR: Welcome to Ohio 🙂.\n\nGUEST: We must cut taxes, because wages fell in 2019.\n")
    return path


@pytest.mark.parametrize("options", [[], ["--engine", "jaet"], ["--decoding", "free"]])
def test_prints_a_line_a_turn(hustings, transcript, options):
    first, second = map(json.loads, hustings("annotate", transcript, "--format", "jsonl", *options).stdout.splitlines())
    assert (first["speaker"], first["text"]) == ("CHAIR", "Welcome to Ohio 🙂.")
    assert first["entities"] == [{"start": 11, "end": 15, "label": "location", "confidence": pytest.approx(1, abs=0.1)}]
    assert second["arguments"][0]["label"] == "claim"


def test_inline_tags(hustings, transcript):
    assert (
        "CHAIR: Welcome to <location>Ohio</location> 🙂." in hustings("annotate", transcript, "--format=inline").stdout
    )


def test_a_model_and_prompt_of_ones_own(hustings, transcript, tmp_path):
    described = json.loads(hustings("model", "jaet").stdout)
    assert json.loads(GGUFReader(described["path"]).fields["hustings.card"].contents())["prompt"] == described["prompt"]
    prompt = tmp_path / "prompt.txt"
    prompt.write_text(described["prompt"], encoding="utf-8-sig", newline="\r\n")
    own = hustings("annotate", transcript, "--model", described["path"], "--prompt", prompt)
    assert own.stdout == hustings("annotate", transcript, "--engine", "jaet").stdout != ""


def test_later_uses_need_no_network_and_no_torch(hustings, transcript):
    assert hustings("model", "one-pass").returncode == 0
    blocked = "import sys; sys.modules.update(torch=None, huggingface_hub=None); import hustings.__main__"
    result = subprocess.run([sys.executable, "-P", "-c", blocked, "annotate", transcript], capture_output=True)
    assert len(result.stdout.splitlines()) == 2, result.stderr


def test_a_first_use_with_no_network_says_so(hustings, tmp_path):
    offline = {"HUSTINGS_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    result = hustings("model", "jaet", env=os.environ | offline)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("hustings: could not fetch")
    assert not list(tmp_path.rglob("*.gguf"))


def test_bad_input_gets_one_line(hustings, refusal, transcript, tmp_path):
    good = Path(json.loads(hustings("model", "one-pass").stdout)["path"])
    cut = tmp_path / "cut.gguf"
    with good.open("rb") as whole:
        cut.write_bytes(whole.read(5_000_000))
    assert "No such file" in refusal("annotate", tmp_path / "absent.txt")
    assert "absent.gguf: No such file" in refusal("annotate", transcript, "--model", tmp_path / "absent.gguf")
    assert "not a GGUF model" in refusal("annotate", transcript, "--model", transcript)
    assert "not a GGUF model" in refusal("annotate", transcript, "--model", cut)
    assert "not a model for the jaet engine" in refusal("annotate", transcript, "--model", good, "--engine", "jaet")
    assert "{}" in refusal("annotate", transcript, "--prompt", transcript)


def test_control_characters_reach_no_terminal(hustings):
    text = "Ohio \x1b[2J\x9b2J\u202e is\u2028rich.\nTruly."
    turn = json.dumps({"turn": 0, "speaker": "CHAIR", "text": text})
    (line,) = hustings("annotate", "-", input=turn).stdout.splitlines()
    assert line.isprintable()
    assert json.loads(line)["text"] == text
    inline = hustings("annotate", "-", "--format=inline", input=turn).stdout
    assert "Truly" in inline
    assert not set(inline.removesuffix("\n")) & set("\x1b\x9b\u202e\n")


def test_torch_is_not_imported_even_where_it_is_installed(executable):
    """spaCy would bring it in, to mend the unclosed tag."""
    request = json.dumps({"text": "We won. They lost.", "tagged": "<claim>We won. They lost."})
    command = [sys.executable, "-X", "importtime", executable, "repair"]
    imported = subprocess.run(command, input=request, capture_output=True, text=True, check=True).stderr
    assert " spacy.language" in imported
    assert " torch._C" not in imported


@pytest.mark.parametrize("engine", ["one-pass", "jaet"])
def test_every_span_has_a_confidence_to_filter_by(hustings, engine):
    speech = "VOSS: We must raise police pay. Well, Chief Moreno told Congress in April that officers are leaving."

    def spans(*options):
        line = json.loads(hustings("annotate", "-", "--engine", engine, *options, input=speech).stdout)
        return sorted(line["arguments"] + line["entities"], key=lambda span: span["confidence"])

    every = spans()
    assert 0 < every[0]["confidence"] < 0.8 < every[-1]["confidence"] <= 1
    assert spans("--min-confidence", every[1]["confidence"]) == every[1:]
    assert "not between 0 and 1" in hustings("annotate", "-", "--min-confidence=50").stderr


@pytest.mark.parametrize("engine", ["one-pass", "jaet"])
def test_a_desks_names_are_tagged_with_no_training(hustings, refusal, tmp_path, engine):
    (names := tmp_path / "names.csv").write_text("Name;Type\nBrightwater;Law\nForward;Party\n")
    command = ["annotate", "-", "--engine", engine, "--format=inline", "--names", names]
    tagged = hustings(*command, input="VOSS: I look forward to hearing Forward defend Brightwater.").stdout
    assert "look forward to hearing <party>Forward</party> defend <law>Brightwater</law>" in tagged
    names.write_text("Brightwater,scheme")
    assert "line 1: 'Brightwater' has the label 'scheme'" in refusal(*command, input="VOSS: Yes.")


def test_a_format_of_one_debate_needs_a_folder_for_several(hustings, refusal, tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.txt").write_text("VOSS: We must raise the pay of police officers.")
    command = ["annotate", tmp_path / "a.txt", tmp_path / "b.txt"]
    assert "holds one debate, and there are 2" in refusal(*command, "--format=html")
    hustings(*command, "--format=vtt", "--out", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.vtt", "b.vtt"]
    assert json.loads(hustings(*command, "--notes").stdout.splitlines()[1])["repeats"][0]["earlier"]["debate"] == "a"
