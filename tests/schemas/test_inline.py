import pytest

from hustings.schemas.errors import InputError
from hustings.schemas.inline import Validity, parse, render, validate
from hustings.schemas.spans import Annotation, Span


def test_offsets_are_code_points():
    text, tagged = "🙂 Ask Zoë now", "🙂 <claim>Ask <person>Zoë</person> now</claim>"
    annotation = Annotation(
        arguments=(Span(start=2, end=13, label="claim"),), entities=(Span(start=6, end=9, label="person"),)
    )
    assert parse(tagged, text) == annotation
    assert render(text, annotation) == tagged


@pytest.mark.parametrize(
    ("text", "tagged"),
    [
        ("", ""),
        ("Lincoln", "<claim><person>Lincoln</person></claim>"),
        ("ab", "<claim><law>a</law></claim><premise><date>b</date></premise>"),
        ("1 < 2 & 3 > 2", "<claim>1 <</claim> 2 & 3 > 2"),
        ("Type <claim> here", "<premise>Type <claim> here</premise>"),
        ("Type </claim> here", "<claim>Type </claim> here</claim>"),
        ("<person>", "<claim><person><person></person></claim>"),
        ("<claim>", "<claim><cl<law>aim</law>></claim>"),
    ],
)
def test_valid_text_comes_back_as_it_was(text, tagged):
    assert render(text, parse(tagged, text)) == tagged
    assert validate(tagged, text) == Validity(text_preserved=True, well_formed=True)


def test_spoken_tags_are_not_spans():
    text = "Write <claim>this</claim> and </person>."
    assert parse(text, text) == Annotation()


@pytest.mark.parametrize(
    ("tagged", "text_preserved", "well_formed"),
    [
        ("<claim>We trust Lincoln", True, False),
        ("We trust Lincoln</claim>", True, False),
        ("<claim>We <premise>trust</premise> Lincoln</claim>", True, False),
        ("We <role>trust <person>Lincoln</person></role>", True, False),
        ("We trust <person><claim>Lincoln</claim></person>", True, False),
        ("<claim>We trust <person>Lincoln</claim></person>", True, False),
        ("We <claim></claim>trust Lincoln", True, False),
        ("We<claim> </claim>trust Lincoln", True, False),
        ("<Claim>We trust Lincoln</Claim>", True, False),
        ("We <b>trust</b> Lincoln", True, False),
        ("<claim>We love Lincoln</claim>", False, True),
        ("<claim>We trust Lincoln</claim>\n", False, True),
        ("", False, True),
        ("<claim>We tru", False, False),
    ],
)
def test_faults_of_text_and_of_tags_are_told_apart(tagged, text_preserved, well_formed):
    assert validate(tagged, "We trust Lincoln") == Validity(text_preserved, well_formed)
    with pytest.raises(InputError, match="at character"):
        parse(tagged, "We trust Lincoln")
