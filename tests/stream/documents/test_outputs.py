from pathlib import Path

import pytest

from hustings.schemas.errors import InputError
from hustings.stream.documents.outputs import SIGNATURE, Outputs


def made(folder, *names):
    paths = [folder / name for name in names]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_text(SIGNATURE)
    return paths


def test_names(tmp_path):
    inputs = made(tmp_path, "a.pdf", "a.json", "A.txt", "b.docx", "C.JSON", "E-CN.11-RES-55")
    outputs = Outputs(Path("out"), ".json", inputs)
    names = ["a.pdf.json", "a.json", "A.txt.json", "b.json", "C.JSON", "E-CN.11-RES-55.json"]
    assert [outputs.claim(path).name for path in inputs] == names


def test_two_inputs_never_share_a_result(tmp_path):
    first, second = inputs = made(tmp_path, "x/a.json", "y/a.json")
    outputs = Outputs(tmp_path, ".json", inputs)
    assert outputs.claim(first) == tmp_path / "a.json"
    with pytest.raises(InputError, match="also goes to"):
        outputs.claim(second)


def test_an_input_is_not_overwritten_even_through_a_link(tmp_path):
    inputs = made(tmp_path, "x/a.json")
    (tmp_path / "link").symlink_to("x")
    with pytest.raises(InputError, match="would overwrite the input"):
        Outputs(tmp_path / "link", ".json", inputs).claim(inputs[0])


def test_only_an_earlier_result_is_replaced(tmp_path):
    source, target = made(tmp_path, "a.txt", "a.json")
    assert Outputs(tmp_path, ".json", [source]).claim(source) == target
    target.write_text("a month of labelling")
    with pytest.raises(InputError, match="no earlier result"):
        Outputs(tmp_path, ".json", [source]).claim(source)
