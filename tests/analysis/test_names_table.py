import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.analysis.names_table import read_names
from hustings.schemas.errors import InputError

CLEAN = 'name,label\nInés Okafor,person\n"Homes, Rents Act",law\nNA,organization\n'
NAMES = {"Inés Okafor": "person", "Homes, Rents Act": "law", "NA": "organization"}


def read(folder, data):
    (path := folder / "names.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_names(path)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.removeprefix("name,label\n"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.encode("utf-16"),
        "Our names, 2027\n\n" + CLEAN.replace("\n", ",,\n,,\n") + "INÉS OKAFOR,person",
        "sep=;\nType;Notes;NAME\nPERSON ;x;Inés  Okafor\nLaws;;Homes, Rents Act\nORG;;NA",
        "Inés Okafor\tPER\nHomes, Rents Act\tlaw\nNA\tOrganisation",
    ],
)
def test_a_file_as_people_save_it(tmp_path, data):
    assert read(tmp_path, data) == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("name,label\n", "no names"),
        ("Okafor\n", "line 1: 'Okafor' has no label"),
        (CLEAN + "Quay,building", "line 5: 'Quay' has the label 'building'"),
        (CLEAN + "na,party", "line 5: 'na' is already listed with the label organization"),
        (CLEAN + ",party", "line 5: a name has 1 to"),
        (CLEAN + "Okafor, Inés,person", "line 5: more cells than columns"),
        ("x" * 10_000_001, "limit of 10 MB"),
    ],
    ids=range(8),
)
def test_bad_input_names_its_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, data)


@given(st.text("aé,;|\"' ", max_size=8).map(lambda text: " ".join(f"x{text}".split())), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, name, delimiter):
    with (path := tmp_path_factory.getbasetemp() / "names.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("name", "label"), (name, "party")])
    assert read_names(path) == {name: "party"}
