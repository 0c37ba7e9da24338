"""The resolution beside the debate, in a real browser, from the real models."""

from importlib.resources import files

import httpx
import pytest
from playwright.sync_api import expect
from staging import Wire, final, publish, tagged

from hustings.schemas.spans import Span

RESOLUTION = files("hustings.cli").joinpath("sample_resolution.txt").read_text()
AGAINST, IN_FAVOUR = "A cap on rents is a terrible mistake", "We must cap rent increases to protect tenants"
UNRELATED = "We must bring our troops home from Afghanistan"


@pytest.fixture
def debate(request):
    return f"panel-{request.node.name[5:25]}"


def say(serve, debate, first, *speech):
    """Each turn is one claim."""
    turns = (
        tagged(debate, number, text, [Span(start=0, end=len(text), label="claim")], []).model_copy(
            update={"speaker": speaker}
        )
        for number, (speaker, text) in enumerate(speech, first)
    )
    publish(serve, *map(final, turns))


def attach(serve, debate, text=RESOLUTION):
    httpx.post(f"{serve.url}/resolutions/{debate}", content=text, timeout=60).raise_for_status()


def test_who_spoke_to_each_paragraph_and_which_nobody_has(page, serve, debate):
    wire = Wire(page)
    page.set_viewport_size({"width": 1400, "height": 700})
    say(serve, debate, 0, ("VOSS", AGAINST), *[("CHAIR", UNRELATED)] * 12)
    page.goto(f"{serve.url}/?debate={debate}")
    expect(page.locator(".turn[data-number='0'] .policy").first).to_have_text("HOUSING", timeout=300_000)
    expect(page.locator("#resolution")).to_be_hidden()

    attach(serve, debate)
    cap = page.locator(".paragraph", has_text="cap rent increases at five")
    expect(cap.locator("q")).to_have_text([AGAINST])
    say(serve, debate, 13, ("ADEYEMI", IN_FAVOUR))
    expect(cap.locator("q")).to_have_text([AGAINST, IN_FAVOUR])
    expect(cap.locator(".by")).to_have_text(["VOSS", "ADEYEMI"])
    expect(cap.locator(".stance")).to_have_text(["Model: may oppose it", "Model: may support it"])
    expect(page.locator("#tally")).to_have_text("1 of 15 paragraphs addressed")
    expect(page.locator("#waiting")).to_be_empty()
    expect(page.locator(".paragraph", has_text="street trees")).to_contain_text("Not addressed")
    expect(page.locator("#resolution")).not_to_contain_text("Afghanistan")
    speech = page.locator("#turns").bounding_box()
    assert speech["x"] + speech["width"] <= page.locator("#resolution").bounding_box()["x"]

    first = page.locator(".turn[data-number='0']")
    expect(first).not_to_be_in_viewport()
    cap.get_by_role("link").first.click()
    expect(first).to_be_in_viewport()
    page.get_by_label("Only the 14 not addressed").check()
    expect(page.locator(".paragraph:visible")).to_have_count(14)
    first.get_by_role("link").click()
    expect(cap).to_be_in_viewport()

    wire.socket.close()
    say(serve, debate, 14, *[("VOSS", AGAINST)] * 3)
    expect(cap.locator("q")).to_have_count(5)
    expect(cap.locator("q:visible")).to_have_count(3)
    cap.get_by_text("2 more statements: VOSS").click()
    expect(cap.locator("q:visible")).to_have_count(5)


def test_on_a_phone_they_take_turns_and_html_stays_text(page, serve, debate):
    html = "<img src=x onerror=alert(1)>"
    page.set_viewport_size({"width": 360, "height": 640})
    attach(serve, debate, RESOLUTION.replace("Resolution 41", f"Resolution 41 {html}").replace("except", html))
    say(serve, debate, 0, ("<i>X</i>", f"{IN_FAVOUR} <b>now</b>"))
    page.goto(f"{serve.url}/?debate={debate}")
    page.locator(".turn").get_by_role("link").click(timeout=300_000)
    cap = page.locator(".paragraph.visited")
    expect(cap).to_be_in_viewport()
    expect(cap.locator(".wording")).to_contain_text(html)
    expect(cap.locator(".by")).to_have_text("<i>X</i>")
    expect(cap.locator("q")).to_contain_text("<b>now</b>")
    expect(page.locator("#title")).to_contain_text(html)
    assert page.locator("body :is(img, b, i)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Debate").click()
    expect(page.locator("#resolution")).to_be_hidden()
