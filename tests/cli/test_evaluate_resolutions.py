import json

import pytest

ROWS = [
    ("The Conference,", None, [], {}),
    ("Considering that textbooks are scarce,", "preambular", ["INFRA_TLM"], {}),
    ("1. Textbooks should be lent to every pupil.", "operative", ["INFRA_TLM"], {"2": "modifying"}),
]


@pytest.fixture
def labelled(tmp_path):
    paragraphs = [
        {"para_number": number, "para": text, "type": kind, "tags": tags, "matched_paras": links}
        for number, (text, kind, tags, links) in enumerate(ROWS, 1)
    ]
    (tmp_path / "one.json").write_text(json.dumps({"body": {"paragraphs": paragraphs}}))
    return tmp_path


def test_the_table(hustings, labelled):
    result = hustings("evaluate", "resolutions", labelled, "--most-tags", 1, "--no-ablations")
    assert result.returncode == 0, result.stderr
    assert "3 paragraphs" in result.stdout
    assert "as set 1.000 1.000 1.000 1.000 1.000" in " ".join(result.stdout.split())


def test_the_scores_and_ablations_on_the_dev_split(hustings, shared):
    result = hustings("evaluate", "resolutions", shared / "resolutions" / "dev", "--format", "json")
    scores = json.loads(result.stdout)
    floors = {"type_macro": 0.94, "tag_micro": 0.60, "tag_macro": 0.38, "pair_f1": 0.45, "relation_f1": 0.62}
    assert scores["paragraphs"] == 452
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
    assert scores["ablations"]["no labelled examples"]["tag_micro"] < scores["tag_micro"] - 0.1
    assert scores["ablations"]["the paper's relation settings"]["pair_f1"] < scores["pair_f1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--llm", "absent.gguf"], "absent.gguf: No such file"),
        (["--llm", "a", "--chooser", "learned"], "not the learned one"),
        (["--llm", "a"] * 4, "three agents"),
        (["--examples-from", "absent"], "absent: No such file"),
    ],
)
def test_bad_options(refusal, labelled, arguments, cause):
    assert cause in refusal("evaluate", "resolutions", labelled, *arguments)


def test_a_folder_without_labels(refusal, tmp_path):
    assert "no labelled resolutions" in refusal("evaluate", "resolutions", tmp_path)
