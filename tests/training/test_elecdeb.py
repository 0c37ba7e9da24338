"""The corpus, written out in the release's layout without our entities, and rebuilt from that."""

import json
from collections import defaultdict

import pytest

from hustings.analysis.corpus import read_corpus
from hustings.training.debates.sources.elecdeb import SPLITS, rebuilt


@pytest.fixture
def release(shared, tmp_path):
    texts, spans = defaultdict(str), defaultdict(list)
    for turn in (turn for split in SPLITS for turn in read_corpus(shared / f"corpus/{split}.jsonl")):
        texts[turn.debate] += f"{turn.speaker}: " if turn.speaker else ""
        for span in turn.arguments:
            moved = span.moved(len(texts[turn.debate]))
            spans[turn.debate].append(
                f"{span.label.title()} {moved.start} {moved.end}\t{turn.text[span.start : span.end]}"
            )
        texts[turn.debate] += f"{turn.text}\n"
    for folder in ("txt", "components"):
        (tmp_path / "release/data/annotations" / folder).mkdir(parents=True)
    for debate, text in texts.items():
        (tmp_path / f"release/data/annotations/txt/{debate}.txt").write_text(text, "utf-8")
        lines = [f"T{number}\t{span}" for number, span in enumerate(spans[debate])] + ["R1\tSupport Arg1:T1 Arg2:T0"]
        (tmp_path / f"release/data/annotations/components/{debate}.ann").write_text("\n".join(lines), "utf-8")
    return tmp_path / "release"


def test_every_turn_comes_back_with_its_split_and_entities(hustings, refusal, release, shared, tmp_path):
    result = hustings("corpus", release, "--out", tmp_path / "ours")
    assert result.returncode == 0, result.stderr
    for split in SPLITS:
        ours, theirs = (read_corpus(folder / f"{split}.jsonl") for folder in (tmp_path / "ours", shared / "corpus"))
        assert len(ours) == len(theirs)
        assert [number for number, turn in enumerate(ours) if turn != theirs[number]] == []
    assert "exists" in refusal("corpus", release, "--out", tmp_path / "ours")
    assert "1_1960.ann" in refusal("corpus", tmp_path / "ours", "--out", tmp_path / "other")


def test_what_differs_from_our_copy_is_told_and_not_guessed(release):
    folder, told = release / "data/annotations", []
    (folder / "txt/24_1996.txt").unlink()
    with (folder / "txt/14_1988.txt").open("a") as text, (folder / "components/14_1988.ann").open("a") as spans:
        text.write("CHAIR: One more word on Ohio.\n")
        spans.write("\nT9999\tClaim 10 30\tnot the words that stand there")
    (folder / "relations").mkdir()
    (folder / "relations/14_1988.ann").write_text("T1\tClaim 0 9\tfrom another layout")
    turns = rebuilt(release, "dev", told.append)
    assert [turn.text for turn in turns if not turn.entities_complete] == ["One more word on Ohio."]
    assert [part in line for part, line in zip(["1 spans", "24_1996", "1 of"], told, strict=True)] == [True] * 3


def test_train_takes_no_test_debate_from_the_release(hustings, release, tmp_path):
    pytest.importorskip("torch")
    result = hustings("train", release, "--epochs=0.0003", "--teacher=shipped", "--out", tmp_path / "run")
    assert "on 5,921 turns" in result.stderr
    assert json.loads((tmp_path / "run/run.json").read_text())["epochs"] == 0.0003
