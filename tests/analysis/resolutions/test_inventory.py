import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.analysis.resolutions.inventory import EDUCATION, GENERAL, read_inventory, suited_to
from hustings.schemas.errors import InputError
from hustings.schemas.resolutions import Paragraph, Resolution, Tag

CLEAN = 'dimension,category,code\nCity,"Homes, rents",HOME\nCity,Cafés,CAFE\nWorld,North America,NA\n'
TAGS = [("City", "Homes, rents", "HOME"), ("City", "Cafés", "CAFE"), ("World", "North America", "NA")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("inventory") / "tags.csv"

    def read(data):
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return [(tag.dimension, tag.category, tag.code) for tag in read_inventory(str(path))]

    return read


def test_the_education_inventory_is_the_tasks(shared):
    assert read_inventory(shared / "resolutions/education_dimensions_updated.csv") == EDUCATION


def test_shipped_inventories_go_by_name():
    assert (read_inventory("Education"), read_inventory("general")) == (EDUCATION, GENERAL)
    assert len({tag.code for tag in EDUCATION + GENERAL}) == len(EDUCATION) + len(GENERAL)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        "Our tags, by code\n\n" + CLEAN.replace("\n", ",,\n,,,,\n"),
        "sep=;\nCODE ;Dimensions;Categories;Notes\nHOME ;City;Homes, rents;x\n"
        "CAFE;;Cafés\nNA;City;NA\nNA;World;North America",
        "Group\tName\tID\nCity\tHomes, rents\tHOME\nCity\tCafés\tCAFE\nWorld\tNorth America\tNA",
        CLEAN + CLEAN,
    ],
)
def test_as_people_save_it(read, data):
    assert read(data) == TAGS


def test_names_alone_are_enough(read):
    assert read("Tag\nHomes\nTaxes\n") == [("Homes",) * 3, ("Taxes",) * 3]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (b"PK\x03\x04\0\0\0", "save it as CSV"),
        ("City,Homes,HOME\n", "no header row"),
        ("dimension,category,code\n", "no tags"),
        (CLEAN + "City,Quays,HOME", "line 5: the code 'HOME' already stands for"),
        (CLEAN + "City,Quays,", "line 5: 'Quays' has no code"),
        (CLEAN + "City,Quays, docks,QUAY", "line 5: more cells than columns"),
        (CLEAN + 'City,"Quays,QUAY\nCity,Parks,PARK\n', "line 5: a quotation mark"),
        ("code\n" + "\n".join(f"T{n}" for n in range(2001)), "limit of 2,000 tags"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


NAMES = st.text("abé,;|\"' ", min_size=1, max_size=8).map(lambda text: " ".join(f"x{text}".split()))


@given(st.lists(st.tuples(NAMES, NAMES, NAMES), min_size=1, unique_by=lambda row: row[2]), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("dimension", "category", "code"), *rows])
    assert read_inventory(path) == tuple(Tag(dimension=d, category=c, code=code) for d, c, code in rows)


@pytest.mark.parametrize(
    ("title", "texts", "expected"),
    [
        ("Reading", ["Noting that schools are full,", "Urges more teachers."], "education"),
        ("L'enseignement rural", ["Notant ceci,", "Prie les écoles,", "Décide cela."], "education"),
        ("City services", ["Noting the rents,", "Urges free buses to school;", "Approves the wall."], "general"),
        ("Universal suffrage", ["Recalling the Universal Declaration,"], "general"),
    ],
)
def test_education_is_chosen_where_it_is_the_subject(title, texts, expected):
    paragraphs = tuple(Paragraph(number=n, text=text) for n, text in enumerate(texts))
    assert suited_to(Resolution(name="r", title=title, paragraphs=paragraphs)) == expected
