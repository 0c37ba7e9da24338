"""`hustings resolution`, with the real models."""

import json
import shutil
from importlib.resources import files

import pytest

from hustings.analysis.resolutions.inventory import EDUCATION, GENERAL

SAMPLE = files("hustings.cli") / "sample_resolution.txt"
SCHOOLS = ["Considering that primary schools lack teachers,", "1. Teachers should be paid more."]


def task(**labels):
    paragraphs = [{"para_number": n, "para": text, **labels} for n, text in enumerate(SCHOOLS, 1)]
    metadata = {"structure": {"doc_title": "T", **labels}}
    return json.dumps({"TEXT_ID": "T", "RECOMMENDATION": 1, "METADATA": metadata, "body": {"paragraphs": paragraphs}})


def paragraphs(path):
    return json.loads(path.read_text("utf-8"))["body"]["paragraphs"]


def codes(path):
    return {code for each in paragraphs(path) for code in each["tags"]}


@pytest.fixture(scope="module")
def batch(hustings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("résolutions")
    shutil.copy(SAMPLE, folder / "city.txt")
    (folder / "letter.txt").write_text("Dear Sam,\n\nThanks for the parcel.\n")
    (folder / "blank.json").write_text(task())
    (folder / "labelled.json").write_text(task(type="operative", tags=["LEAK"], think="LEAK", matched_pars={"9": "x"}))
    names = ["letter.txt", "city.txt", "absent.pdf", "blank.json", "labelled.json"]
    return hustings("resolution", *names, "--out", "out", cwd=folder), folder / "out"


def test_bad_files_are_named_and_the_rest_are_done(batch):
    result, out = batch
    letter, absent = [line for line in result.stderr.splitlines() if line.startswith("hustings: ")]
    assert result.returncode == 1
    assert "letter.txt: not a resolution" in letter and "absent.pdf: No such file" in absent
    assert sorted(path.name for path in out.iterdir()) == ["blank.json", "city.json", "labelled.json"]


def test_paragraphs_are_typed(batch):
    assert [each["type"] for each in paragraphs(batch[1] / "city.json")] == [None] + ["preambular"] * 4 + [
        "operative"
    ] * 11


def test_each_file_gets_the_inventory_that_suits_it(batch):
    result, out = batch
    assert {"HOUSING", "DISASTERS"} <= codes(out / "city.json") <= {tag.code for tag in GENERAL}
    assert set() < codes(out / "blank.json") <= {tag.code for tag in EDUCATION}
    assert "16 paragraphs, general inventory" in result.stderr and "2 paragraphs, education inventory" in result.stderr


def test_labels_in_the_input_change_nothing(batch):
    assert (batch[1] / "labelled.json").read_bytes() == (batch[1] / "blank.json").read_bytes()


def test_a_result_can_be_drawn_and_keeps_its_inventory(batch, hustings, tmp_path):
    result = hustings("resolution", batch[1] / "city.json", "--out", tmp_path, "--format", "html")
    assert result.returncode == 0, result.stderr
    page = (tmp_path / "city.html").read_text("utf-8")
    assert page.count("<article") == 16 and 'data-tag="HOUSING"' in page


def test_a_users_own_tags(hustings, tmp_path):
    names = ["Libraries", "Trees and parks", "Police pay", "Flood defences", "Buses", "Rents"]
    (tmp_path / "tags.csv").write_text("Name;Code\n" + "".join(f"{name};{name[:3].upper()}\n" for name in names))
    result = hustings("resolution", SAMPLE, "--out", tmp_path, "--inventory", tmp_path / "tags.csv")
    assert result.returncode == 0, result.stderr
    *_, trees, libraries = paragraphs(tmp_path / "sample_resolution.json")
    assert (trees["tags"][0], libraries["tags"][0]) == ("TRE", "LIB")


def test_an_input_is_never_overwritten(refusal, tmp_path):
    (path := tmp_path / "a.json").write_text(task())
    assert "would overwrite the input" in refusal("resolution", path, "--out", tmp_path)
    assert path.read_text() == task()


def test_bad_options_stop_the_command_at_once(refusal, tmp_path):
    assert "education, general or a CSV" in refusal("resolution", SAMPLE, "--out", tmp_path, "--inventory", "helth")
    assert "is a file" in refusal("resolution", SAMPLE, "--out", SAMPLE)
