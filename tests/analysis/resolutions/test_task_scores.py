import json
from dataclasses import astuple

import pytest

from hustings.analysis.resolutions.labelled import Labels, read_labelled
from hustings.analysis.resolutions.scores import score
from hustings.schemas.errors import InputError


def document(*rows):
    return [
        Labels(para_number=number, type=kind, tags=set(tags), matched_paras=links)
        for number, (kind, tags, links) in enumerate(rows, 1)
    ]


def test_a_worked_example():
    truth = document(
        (None, "", {}),
        ("preambular", "ab", {}),
        ("operative", "a", {2: "modifying"}),
        ("operative", "a", {2: "modifying", 3: "complemental"}),
        ("operative", "", {4: "supporting"}),
    )
    answer = document(
        ("preambular", "c", {}),
        ("preambular", "a", {}),
        ("operative", "a", {2: "modifying"}),
        ("operative", "", {2: "complemental", 3: "complemental", 5: "supporting"}),
        (None, "", {1: "supporting"}),
    )
    # The pair 4-5 is found, though backwards, which leaves its label unscored.
    expected = ((2 / 3 + 4 / 5) / 2, 4 / 7, (4 / 5 + 0 + 0) / 3, 8 / 9, 2 / 3)
    assert astuple(score([truth], [answer])) == pytest.approx(expected)


def test_pairs_of_different_documents_are_kept_apart():
    linked, bare = (document(("operative", "", {}), ("operative", "", links)) for links in ({1: "modifying"}, {}))
    assert score([linked, bare], [bare, linked]).pair_f1 == 0


def test_the_tasks_variants_are_read(tmp_path):
    row = {"para_number": 2, "para": "Oui.", "type": "operative", "tags": ["A "], "matched_pars": {"1": "modifying"}}
    (tmp_path / "a.JSON").write_text(json.dumps({"body": {"paragraphs": [row]}}), encoding="utf-8-sig")
    (labels,) = read_labelled(tmp_path)[0].labels
    assert (labels.tags, labels.matched_paras) == ({"A"}, {1: "modifying"})


@pytest.mark.parametrize(
    ("content", "cause"), [("[1", "not the task's JSON"), ('{"body": {"paragraphs": []}}', "no lab")]
)
def test_files_without_labels_are_refused(tmp_path, content, cause):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_labelled(tmp_path)
