import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from hustings.schemas.errors import InputError
from hustings.stream.documents.read import read_resolution

TEXT = [(72, 700, 11, "Noting the floods,"), (72, 670, 11, "1. Decides to act.")]


def printed(*pages, **options):
    """A page is its rows as (x, y, size, text), or None for a scan."""
    canvas = Canvas(saved := io.BytesIO(), **options)
    for rows in pages:
        if rows is None:
            canvas.drawImage(ImageReader(Image.new("L", (60, 80), 200)), 0, 0, 595, 842)
        for x, y, size, text in rows or []:
            canvas.setFont("Courier", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def texts(data):
    return [each.text for each in read_resolution("file", data).paragraphs]


def test_a_paragraph_runs_on_past_footnotes_footer_and_header():
    first = [
        (72, 240, 11, "Noting the report"),
        (185, 244, 7, "1"),
        (195, 240, 11, "on the dredging of the har-"),
        (72, 226, 11, "bor, which the engineers sent to the City"),
        (72, 140, 8, "1 Engineers' report of May, which runs on"),
        (72, 130, 8, "to a second line."),
        (290, 40, 11, "- 1 -"),
    ]
    second = [(72, 800, 11, "Harbor dredging"), (72, 720, 11, "Council in May,"), (72, 690, 11, "1. Decides to act.")]
    assert texts(printed(first, second)) == [
        "Noting the report on the dredging of the harbor, which the engineers sent to the City Council in May,",
        "1. Decides to act.",
    ]


def test_small_print_keeps_its_text():
    rows = [(72, 720, 11, "Noting that the floods came back in the spring,"), (72, 690, 9, "1. Decides to act.")]
    assert texts(printed(rows)) == [rows[0][3], rows[1][3]]


def test_numbers_in_the_margin_are_left_out():
    lines = [
        "Whereas the harbor has been",
        "closed since March; now,",
        "therefore, be it",
        "Resolved, That the City",
        "dredge it.",
    ]
    rows = [
        row for n, line in enumerate(lines, 1) for row in [(50, 700 - 24 * n, 11, str(n)), (80, 700 - 24 * n, 11, line)]
    ]
    assert texts(printed(rows)) == [" ".join(lines[:3]), " ".join(lines[3:])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (printed(None, None), "a scanned PDF"),
        (printed(TEXT, None, TEXT), "page 2 is a scanned picture"),
        (printed(TEXT, encrypt="secret"), "needs a password"),
        (printed(TEXT)[:400], "damaged"),
        (printed(*[[]] * 1001), "limit of 1,000 pages"),
    ],
    ids=["scan", "part-scan", "locked", "cut", "long"],
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=f"^file: .*{cause}"):
        texts(data)
