"""The report in a real browser."""

import pytest

from hustings.schemas.resolutions import ChosenTag, Finding, Findings, Link, Paragraph, Resolution
from hustings.stream.documents.page import as_html

HOSTILE = '</p></text></title>"><img src=x onerror="document.title=1">{{ 7*7 }}'
PORT = ChosenTag(dimension="City", category="Ports", code="PORT", confidence=0.9)
ODD = ChosenTag(dimension=HOSTILE, category=HOSTILE, code=HOSTILE, confidence=0.5)
TEXTS = {1: "Noting the floods,", 2: HOSTILE, 5: "1. Decides to raise the quay " + "x" * 200}
RESOLUTION = Resolution(
    name=HOSTILE, title=HOSTILE, paragraphs=tuple(Paragraph(number=n, text=text) for n, text in TEXTS.items())
)
LINK = Link(paragraph=1, relation="supporting", confidence=0.8)
FINDINGS = Findings(
    paragraphs=(
        Finding(number=1, type="preambular"),
        Finding(number=2, type=None, tags=(ODD,), think=HOSTILE),
        Finding(number=5, type="operative", tags=(PORT,), links=(LINK,)),
    ),
    think=HOSTILE,
)


@pytest.fixture
def report(page, tmp_path):
    path, requests = tmp_path / "report.html", []
    path.write_text(as_html(RESOLUTION, FINDINGS, HOSTILE), "utf-8")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    yield page
    assert requests == [path.as_uri()]


def test_text_stays_text(report):
    assert report.locator("article .text").all_inner_texts() == list(TEXTS.values())
    assert report.title() == report.inner_text("#p2 .tag") == HOSTILE
    assert report.locator("img").count() == 0


def test_an_arc_joins_its_two_paragraphs(report):
    arc = report.locator(".arc.supporting").bounding_box()
    first, last = (report.locator(f'.node[data-number="{n}"] circle').bounding_box() for n in (1, 5))
    assert arc["y"] == pytest.approx(first["y"], abs=8)
    assert arc["y"] + arc["height"] == pytest.approx(last["y"] + last["height"], abs=8)
    assert report.inner_text("#p5 .links").split() == ["supports", "¶1", "Noting", "the", "floods,"]
    assert report.inner_text("#p1 .links") == "supported by ¶5"


def test_pointing_at_a_paragraph_lights_its_relations(report):
    report.hover("#p5")
    assert [node.get_attribute("data-number") for node in report.locator(".node.lit").all()] == ["1", "5"]


def test_a_tag_filters_and_a_link_still_leads_to_its_paragraph(report):
    report.click('button[data-tag="PORT"]')
    assert [each.get_attribute("id") for each in report.locator("article:visible").all()] == ["p5"]
    report.click("#p5 .links a")
    assert report.locator("#p1").is_visible()


def test_it_fits_a_phone(report):
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360
