"""Every format gives the same resolution."""

import json
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.schemas.errors import InputError
from hustings.stream.documents.read import read_resolution

FRENCH = [
    "L'Assemblée générale,",
    "Considérant que l'accès à l'eau potable demeure très inégal entre les villes et les campagnes de la région,",
    "Préoccupée par les sécheresses répétées, qui ont détruit les récoltes de trois années consécutives,",
    "1. Prie le Secrétaire général de lui présenter un rapport sur la question à sa prochaine session ;",
    "2. Décide de rester saisie de la question.",
]
WHEREAS = [
    "WHEREAS, the harbor has been closed to fishing boats for eleven weeks, at great cost to the families who depend "
    "on it; and",
    "WHEREAS, the Army Corps of Engineers has offered to dredge the channel if the city pays one third of the cost; "
    "now, therefore, be it",
    "RESOLVED, that the City Council accepts the offer, and directs the Treasurer to set the money aside; and be it "
    "further",
    "RESOLVED, that a copy be sent to the Governor.",
]


def read(data):
    resolution = read_resolution("file", data if isinstance(data, bytes) else data.encode())
    assert [each.number for each in resolution.paragraphs] == list(range(1, len(resolution.paragraphs) + 1))
    return resolution.title, [each.text for each in resolution.paragraphs]


def test_the_sample_comes_back_whole(save, sample):
    assert read(save(*sample)) == sample


@pytest.mark.parametrize("paragraphs", [FRENCH, WHEREAS], ids=["french", "whereas"])
def test_other_drafting_styles_come_back_whole(save, paragraphs):
    assert read(save("Eau et ports", paragraphs)) == ("Eau et ports", paragraphs)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_text(savers, encoding):
    text = savers["wrapped"]("Eau", FRENCH).decode().replace("\n", "\r\n")
    assert read(text.encode(encoding)) == ("Eau", FRENCH)


def test_accents_typed_apart(savers):
    assert read(unicodedata.normalize("NFD", savers["wrapped-close"]("Eau", FRENCH).decode())) == ("Eau", FRENCH)


@pytest.mark.parametrize("paragraphs", [FRENCH, WHEREAS], ids=["french", "whereas"])
def test_text_pasted_as_one_line(paragraphs):
    assert read(" ".join(paragraphs)) == ("", paragraphs)


def test_subparagraphs_stay_with_their_paragraph(save):
    parts = ["Noting the floods,", "1. Urges the city:", "(a) To clear the drains;", "(b) To raise the quay;"]
    _, paragraphs = read(save("Floods", [*parts, "2. Decides to meet again."]))
    assert paragraphs == [parts[0], " ".join(parts[1:]), "2. Decides to meet again."]


def test_a_number_at_the_start_of_a_wrapped_line_is_no_paragraph():
    text = (
        "Recalling the plan that the city made in the year\n2019. It named the places at risk (Port Ellery,\n"
        "2019) and asked for a new sea wall, in its para.\n12. That wall has not been built,\n1. Decides to build it."
    )
    assert [each[:10] for each in read(text)[1]] == ["Recalling ", "1. Decides"]


def test_hyphens_at_line_ends():
    text = (
        "Noting that educa-\ntion needs a long-\nterm plan from the Secretary-\nGeneral, and a water-\n"
        "borne service for pre-\nand post-school care,\n\n1. Decides to supply water."
    )
    assert read(text)[1][0] == (
        "Noting that education needs a long-term plan from the Secretary-General, and a water-borne service "
        "for pre- and post-school care,"
    )


def test_a_document_that_does_not_hyphenate_keeps_its_hyphens():
    clauses = "".join(f"{n}. Urges the city to act;\n" for n in range(1, 40))
    assert read(f"Noting the cost-\neffective plan,\n{clauses}")[1][0] == "Noting the cost-effective plan,"


def test_bullets_are_not_text():
    assert read("Quays\n\n- Noting the floods,\n• Urges repairs.") == (
        "Quays",
        ["Noting the floods,", "Urges repairs."],
    )


def test_text_paged_by_form_feeds():
    pages = ["Noting that the harbor has been closed since", "March, at great cost,\n\n1. Decides to dredge it."]
    text = "\f".join(f"Harbor Board minutes\n\n{page}\n\nPage {n} of 2\n" for n, page in enumerate(pages, 1))
    assert read(text)[1] == [
        "Noting that the harbor has been closed since March, at great cost,",
        "1. Decides to dredge it.",
    ]


def test_markdown_reads_as_it_is_shown():
    text = (
        "---\nauthor: clerk\n---\n# On **floods**\n\n## Preamble\n\n*Noting* the [report](report.pdf),[^1]\n"
        "*Recalling* that 2 < 3 &amp; <script>,\n\n<!-- a note -->\n\n## Decisions\n\n"
        "1. _Urges_ the city:\n   1. to clear\n      the drains;\n1. Decides to meet.\n\n[^1]: Of May.\n"
    )
    assert read(text) == (
        "On floods",
        [
            "Noting the report,",
            "Recalling that 2 < 3 & <script>,",
            "Decisions",
            "1. Urges the city: (a) to clear the drains;",
            "2. Decides to meet.",
        ],
    )


@pytest.mark.parametrize(
    ("form", "least"),
    [
        ("spaced", 0.97),
        ("wrapped", 0.97),
        ("markdown", 0.97),
        ("pdf-columns", 0.9),
        ("wrapped-close", 0.9),
        ("pdf", 0.95),
        ("word", 0.97),
    ],
)
def test_real_recommendations_come_back(shared, savers, form, least):
    found = wanted = 0
    for path in sorted((shared / "resolutions/dev").iterdir()):
        task = json.loads(path.read_text("utf-8"))
        paragraphs = [" ".join(each["para"].split()) for each in task["body"]["paragraphs"]]
        resolution = read_resolution(path.name, savers[form](task["TITLE"], paragraphs))
        found += len({each.text for each in resolution.paragraphs}.intersection(paragraphs))
        wanted += len(paragraphs)
    print(f"{form}: {found} of {wanted} paragraphs")
    assert found / wanted > least


WORDS = st.lists(st.sampled_from(["the", "harbor", "Eastbank", "2019", "of", "City", "dredging", "(new)"]), min_size=3)


@given(st.lists(WORDS.map(" ".join), min_size=2, max_size=12), st.integers(40, 100), st.sampled_from(["\n", "\n\n"]))
def test_wrapping_at_any_width_is_undone(bodies, width, between):
    paragraphs = [f"Noting {bodies[0]},", *(f"{n}. Urges {body};" for n, body in enumerate(bodies[1:], 1))]
    assert read(between.join(textwrap.fill(each, width) for each in paragraphs))[1] == paragraphs


PIECES = [
    *FRENCH,
    *WHEREAS,
    "\n",
    "\n\n",
    "\f",
    "# ",
    "1.",
    "(a) ",
    "-",
    "* ",
    "_____",
    "|",
    "é",
    "\u00ad",
    " ",
    "[",
    "7",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        _, paragraphs = read(text)
    except InputError as error:
        assert str(error).startswith("file")
    else:
        assert paragraphs and all(each and each == each.strip() for each in paragraphs)
