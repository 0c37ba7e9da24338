import json
import os
from pathlib import Path

import pytest

from hustings.cli.transcripts import MAX_FILE_BYTES
from hustings.schemas.messages import is_debate_id

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests" / "stream" / "readers" / "formats"


@pytest.fixture
def turns(hustings):
    def run(*arguments, **options):
        result = hustings("turns", *arguments, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    return run


def test_prints_utf8_in_any_locale(turns):
    found = turns(FORMATS / "zoom.vtt", env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    expected = json.loads((FORMATS / "expected.json").read_bytes())
    assert [{key: turn[key] for key in ("speaker", "text", "start")} for turn in found] == expected
    assert found[1].keys() - expected[1].keys() == {"end", "debate", "turn"}


def test_its_output_reads_back_the_same(turns, hustings):
    files = [FORMATS / name for name in ("youtube-rolling.vtt", "plain.txt", "whisperx.json")]
    printed = hustings("turns", "--times", *files).stdout
    again = turns("--times", "--debate-column", "debate", "-", input=printed)
    assert again == [json.loads(line) for line in printed.splitlines()]
    assert len(again[0]["times"]) == 14


def test_the_sample_debate_is_marked_as_fiction_in_a_title_that_is_not_spoken(turns):
    sample = ROOT / "cli" / "sample_debate.txt"
    found = turns(sample)
    assert "fiction" in sample.read_text(encoding="utf-8").splitlines()[0]
    assert {turn["speaker"] for turn in found} == {"MODERATOR", "ADEYEMI", "VOSS"}
    assert len(found) == 31


def test_a_folder_gives_each_file_its_own_debate(turns, tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("-Débat 1!.txt", "a.txt", "more/a.txt", "a-2.txt", "???.txt", ".DS_Store", "README.md"):
        (tmp_path / name).write_text("RUIZ: Yes.")
    debates = [turn["debate"] for turn in turns(tmp_path)]
    assert debates == ["Débat-1", "debate", "a-2", "a", "a-3"]
    assert all(map(is_debate_id, debates))


def test_a_table_is_split_only_by_a_named_column(turns, refusal):
    table = "Event,speaker,text\n1960 A,Ana,One.\n1960 B,Ana,Two.\n1960 A,Tom,Three.\n"
    assert [(turn["debate"], turn["text"]) for turn in turns("-", input=table)] == [
        ("stdin", "One. Two."),
        ("stdin", "Three."),
    ]
    split = turns("-", "--debate-column", "event", input=table)
    assert [(turn["debate"], turn["turn"]) for turn in split] == [("1960-A", 0), ("1960-A", 1), ("1960-B", 0)]
    assert "line 1: there is no column 'year', only 'Event'" in refusal(
        "turns", "-", "--debate-column=year", input=table
    )
    assert "needs a table" in refusal("turns", FORMATS / "plain.txt", "--debate-column=year")


def test_speakers_are_renamed(turns, refusal):
    found = turns(FORMATS / "whisperx.json", "--speaker", "SPEAKER_00=Inés", "--speaker", "speaker_01=Inés")
    assert [turn["speaker"] for turn in found] == ["SPEAKER_02", "Inés", "SPEAKER_02", "Inés"]
    passages = turns("-", "--speaker", "=Ana", input="we will build homes " * 100)
    assert len(passages) > 1
    assert {turn["speaker"] for turn in passages} == {"Ana"}
    assert "'WHITLOCK', 'CALDERÓN'" in refusal("turns", FORMATS / "plain.txt", "--speaker", "Nobody=Ana")
    assert "OLD=NEW" in refusal("turns", FORMATS / "plain.txt", "--speaker", "Ana")


def test_input_format_overrides_recognition(turns, refusal):
    assert turns("-", "--input-format", "text", input="speaker,text")[0]["text"] == "speaker,text"
    assert "plain.txt, line 1: broken JSON" in refusal("turns", FORMATS / "plain.txt", "--input-format", "jsonl")


def test_unusable_files_get_one_line(refusal, tmp_path):
    assert "no transcripts in this folder" in refusal("turns", tmp_path)
    assert "absent.txt: No such file" in refusal("turns", tmp_path / "absent.txt")
    assert "stdin: the file is empty" in refusal("turns", "-", input="")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "huge.txt: larger than the limit of 100 MB" in refusal("turns", tmp_path / "huge.txt")


def test_a_written_transcript_loads_no_heavy_library(hustings):
    imports = hustings("turns", FORMATS / "plain.txt", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "pydantic" in loaded
    assert loaded.isdisjoint({"spacy", "lxml", "webvtt", "numpy"})
