"""Working in the viewer, and in the report that is made of it, in a real browser."""

import httpx
import pytest
from noting import TAG, noted, turns_of
from playwright.sync_api import expect
from staging import final, publish, tagged

from hustings.api import export
from hustings.schemas.notes import Relation

SCRIPT = """
    VOSS: 👏🏽 <claim>We must trade more with <location>China</location></claim>, because <premise>exports rose 40% in <date>2019</date></premise>.
    ROWE: <person>Mayor Voss</person> is new here. <claim>She is wrong about <location>China</location></claim>.
    CHAIR: Thank you. </script><img src=x onerror=alert(1)>
    VOSS: <claim>We must trade more with <location>China</location></claim>.
"""  # noqa: E501


@pytest.fixture(scope="module")
def address(serve):
    publish(serve, *(final(turn.model_copy(update={"start": 60 * turn.turn})) for turn in turns_of(SCRIPT, "desk")))
    return f"{serve.url}/?debate=desk"


def shown(page):
    return page.locator(".turn:visible .speaker")


def marked(page, name):
    return page.evaluate("name => [...CSS.highlights.get(name)].map(String)", name)


def test_search_and_filters_narrow_the_transcript(page, address):
    page.goto(address)
    expect(shown(page)).to_have_count(4)
    page.keyboard.press("/")
    page.keyboard.type("china")
    expect(shown(page)).to_have_text(["VOSS", "ROWE", "VOSS"])
    assert marked(page, "found") == ["China"] * 3
    page.get_by_label("Label", exact=True).select_option("premise")
    expect(page.locator("#matching")).to_have_text("1 of 4")
    page.get_by_label("Label", exact=True).select_option("")
    page.get_by_label("Speaker").select_option("ROWE")
    expect(shown(page)).to_have_text(["ROWE"])
    page.get_by_label("Speaker").select_option("")
    page.get_by_label("Search").fill("[.*")
    expect(shown(page)).to_have_count(0)
    page.get_by_label("Search").fill("")
    page.get_by_label("Entity").select_option(label="Mayor Voss (1)")
    expect(shown(page)).to_have_text(["ROWE"])


def test_a_sentence_has_a_quotation_with_its_context_and_a_link_with_no_token(page, address):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{address}&token=secret")
    page.locator(".turn[data-number='1'] .claim").click()
    page.get_by_role("button", name="Copy quotation").click()
    expect(page.locator("#copied")).to_have_text("Copied")
    *quotation, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert quotation == [
        "“She is wrong about China.”",
        "— ROWE, 1:01, desk",
        "Just before, ROWE: “Mayor Voss is new here.”",
    ]
    assert link == f"{address}#at-1-24"

    page.goto(link)
    expect(page.locator("#card .sentence")).to_have_text("She is wrong about China.")
    page.keyboard.press("k")
    page.keyboard.press("k")
    expect(page.locator("#card .reason")).to_have_text(["figure: 40%", "date: 2019"])
    assert marked(page, "chosen")[0].endswith("because exports rose 40% in 2019.")
    page.keyboard.press("Escape")
    expect(page.locator("#card")).to_be_hidden()


def test_a_cell_opens_its_claims_with_their_grounds_and_repeats(page, address):
    page.goto(f"{address}#overview")
    expect(page.locator("#lanes .by")).to_have_text(["VOSS", "ROWE", "CHAIR"])
    page.get_by_role("button", name="VOSS on China: 2 claims").press("Enter")
    sheet = page.locator("#sheet")
    expect(sheet.locator(".statement").first).to_contain_text("On these groundsVOSS0:02premiseexports rose 40% in 2019")
    expect(sheet.locator(".statement").last).to_contain_text("Said before")
    sheet.get_by_role("link", name="exports rose").first.click()
    expect(page.locator("#card .sentence")).to_contain_text("exports rose")
    expect(shown(page)).to_have_count(4)

    page.get_by_role("link", name="Worth checking").click()
    expect(page.locator("#ranked li").first).to_contain_text("figure: 40%")


def test_the_overlay_is_clear_whatever_its_address_says(page, address):
    page.goto(address.replace("/?", "/overlay?") + "#at-1-24")
    assert (
        page.evaluate("[document.documentElement, document.body].map(n => getComputedStyle(n).backgroundColor)")
        == ["rgba(0, 0, 0, 0)"] * 2
    )
    expect(page.locator("figure")).to_be_hidden()


def test_a_transcript_is_uploaded_watched_and_exported(page, serve):
    page.goto(f"{serve.url}/#library")
    for content in (b"\0\1\2\3", b"VOSS: We must open the pier.\nROWE: No."):
        page.get_by_label("Transcript file").set_input_files(
            {"name": "pier.txt", "mimeType": "text/plain", "buffer": content}
        )
        page.get_by_role("button", name="Replay it").click()
        if b"\0" in content:
            expect(page.locator("#outcome")).to_contain_text("binary data")
    page.wait_for_url("**/?debate=pier")
    expect(shown(page)).to_have_text(["VOSS", "ROWE"])
    page.get_by_role("link", name="All debates").click()
    expect(page.locator("#listed li").first).to_contain_text("pier● Live")
    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="inline").click()
    assert TAG.sub("", download.value.path().read_text()) == "VOSS: We must open the pier.\nROWE: No.\n"


def test_the_report_needs_no_server_and_maps_an_exchange_at_a_phones_width(page, tmp_path):
    debate, asked = noted(SCRIPT), []
    attack = Relation(source="d/1/argument/24", target="d/0/argument/3", label="attack", confidence=0.5)
    debate[1] = debate[1]._replace(analysis=(debate[1].notes.model_copy(update={"relations": (attack,)}),))
    (path := tmp_path / "report.html").write_bytes(export(debate, "html"))
    page.set_viewport_size({"width": 360, "height": 640})
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator(".speech").nth(2)).to_have_text("Thank you. </script><img src=x onerror=alert(1)>")
    page.locator(".turn[data-number='1']").get_by_role("button", name="Map").click()
    expect(page.locator("#sheet .said")).to_have_count(1)
    page.get_by_label("The whole exchange").check()
    expect(page.locator("#sheet .root > .map > .attack > .said q")).to_have_text(["She is wrong about China"])
    expect(page.locator("#sheet .root > .map > .support > .said .relation")).to_have_text(["↑ supports"])
    page.keyboard.press("Escape")
    for view in ("Who argues what", "Worth checking"):
        page.get_by_role("link", name=view).click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]


def test_a_link_finds_its_sentence_among_thousands_of_turns(page, tmp_path):
    from hustings.analysis.notes.taker import with_notes
    from hustings.schemas.side_stream import Noted

    turns = with_notes(Noted(tagged("long", number, arguments=())) for number in range(5000))
    (path := tmp_path / "long.html").write_bytes(export(turns, "html"))
    page.goto(f"{path.as_uri()}#at-3210-5")
    expect(page.locator("#card .byline").first).to_contain_text("turn 3210")
    expect(page.locator(".turn[data-number='3210'] .speech")).to_be_in_viewport()


def test_a_sentence_is_flagged_while_its_speaker_goes_on(page, serve):
    def say(text, **more):
        httpx.post(f"{serve.url}/ingest/going-on", json={"speaker": "VOSS", "text": text, **more}).raise_for_status()

    page.goto(f"{serve.url}/?debate=going-on")
    page.get_by_label("Your name").fill("Editor")
    say("Rents have doubled. And")
    page.locator(".turn.provisional .speech").click(position={"x": 30, "y": 25})
    expect(page.locator("#card .sentence")).to_have_text("Rents have doubled.")
    page.keyboard.press("f")
    expect(page.locator("#card .status")).to_have_text("⚑ Flagged by Editor")
    say("so have fares.", close=True)
    expect(page.locator(".turn.final").first).to_contain_text("1 flagged")
    page.get_by_role("link", name="Queue").click()
    expect(page.locator("#items a.words")).to_have_text(["Rents have doubled."])
