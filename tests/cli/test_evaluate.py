import json

import pytest

TEXT = "I met Abraham Lincoln in Ohio."


@pytest.fixture
def corpus(tmp_path):
    """The second turn's labels are wrong on purpose."""
    person, place = {"start": 6, "end": 21, "label": "person"}, {"start": 25, "end": 29, "label": "location"}
    turns = [
        {"text": TEXT, "arguments": [], "entities": [person, place]},
        {"text": TEXT, "arguments": [], "entities": [person], "arguments_complete": False},
    ]
    path = tmp_path / "corpus.jsonl"
    path.write_text("\n".join(map(json.dumps, turns)))
    return path


def test_tables(hustings, corpus):
    result = hustings("evaluate", corpus)
    assert result.returncode == 0, result.stderr
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "2 turns, 12 words" in rows[0]
    assert "entities only" in rows[1]
    assert {"location 0.500 1.000 0.667 - 1", "after repair 1.000 1.000"} <= set(rows)
    assert "Tagging" not in result.stderr


def test_json_of_the_first_turns(hustings, corpus):
    scores = json.loads(hustings("evaluate", corpus, "--format", "json", "--limit", 1).stdout)
    assert (scores["turns"], scores["words"]) == (1, 6)
    assert scores["entities"]["typed"] == {"precision": 1, "recall": 1, "f1": 1, "tokens": 7}
    assert scores["words_per_second"] == pytest.approx(6 / scores["seconds"])


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("\n", "no turns"), ("\n{}", "line 2: text")])
def test_a_bad_corpus_is_refused_before_the_model_is_opened(refusal, tmp_path, content, cause):
    path = tmp_path / "corpus.jsonl"
    if content:
        path.write_text(content)
    line = refusal("evaluate", path, "--model", tmp_path / "absent.gguf")
    assert str(path) in line
    assert cause in line
