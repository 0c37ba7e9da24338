"""The whole story of docs/desk.md: two browsers, live captions, and a restart of serve in the middle."""

import csv
import io
import json
import re
import wave

import httpx
import pytest
from playwright.sync_api import expect
from serving import free_port
from webhook import mock_webhook

from hustings.training.debates.sources import read_labelled

DEBATE_FILE = """
title = "Harbour debate"
publisher = "The Harbour Desk"
moderators = ["The Chair"]
watchlist = ["tram"]
checks = "checks.csv"

[roster]
"The Chair" = ["Speaker 1"]
"Okafor" = []

[recording]
address = "night.wav"
offset = "0:05"
"""
CHECKS = "claim,rating,link\nCrime has doubled in the harbour district,False,https://example.org/crime\n"
OFFICIAL = """
THE CHAIR: Good evening, and welcome. Tonight we talk of the tram.
OKAFOR: Crime has doubled in the harbour district. We must hire fifty officers in Leeds. The ferry is always late.
ROWE: That is not so.
OKAFOR: We will build a tram by 2030. It costs nothing.
"""


@pytest.fixture
def night(new_serve):
    """The webhook fails twice before it takes a message."""
    with (
        mock_webhook(500, 429) as (url, posts),
        new_serve(f"--port={free_port()}", env={"HUSTINGS_WEBHOOK": url}) as serve,
    ):
        yield serve, posts


def choose(page, words):
    """Steps to the sentence, as a person would with the keys."""
    page.get_by_role("link", name="Transcript").click()
    page.locator(".turn.final", has_text=words).get_by_role("button", name="Quote").click()
    expect(page.locator("#card")).to_be_visible()
    for _ in range(5):
        if words in page.locator("#card .sentence").inner_text():
            return
        page.keyboard.press("j")
    raise AssertionError(words)


def enter(page, key, *typed):
    page.keyboard.press(key)
    expect(page.locator("#editor")).to_be_visible()
    for control, text in zip(page.locator("#fields :is(input, textarea)").all(), typed, strict=False):
        control.fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#editor")).to_be_hidden()


def item(page, words):
    page.get_by_role("link", name="Queue").click()
    return page.locator("#items li", has=page.locator(".words", has_text=words))


def test_a_desk_prepares_corrects_shares_a_queue_and_goes_back_to_the_recording(night, new_page, hustings, tmp_path):
    serve, posts = night

    def say(speaker, text, start):
        caption = {"speaker": speaker, "text": text, "start": start, "end": start + 8, "close": True}
        httpx.post(f"{serve.url}/ingest/night", json=caption).raise_for_status()

    def export(name, **query):
        return httpx.get(f"{serve.url}/debates/night/export", params={"format": name, **query}, timeout=60).text

    # Before.
    (tmp_path / "checks.csv").write_text(CHECKS)
    (debate_file := tmp_path / "night.toml").write_text(DEBATE_FILE)
    with wave.open(str(tmp_path / "night.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 300)
    assert "1 earlier checks" in hustings("prepare", debate_file, f"--data-dir={serve.data}").stdout
    editor, checker, overlay = new_page(), new_page(), new_page()
    for page, name in ((editor, "Editor"), (checker, "Checker")):
        page.goto(f"{serve.url}/?debate=night")
        page.get_by_label("Your name").fill(name)
        expect(page.locator("#debate-title")).to_have_text("Harbour debate")
    overlay.goto(editor.locator("#overlay").get_attribute("href"))

    # On the night: names, words, speakers and spans.
    say("Speaker 1", "Good evening, and welcome. Tonight we talk of the tram.", 0)
    spoken = (
        "Crime has doubled in the harbour district. We must hire fifteen officers in Leads. The ferry is always late."
    )
    say("Speaker 2", f"{spoken} That is not so.", 10)
    expect(checker.locator(".final .speaker")).to_have_text(["The Chairmoderator", "Speaker 2"])
    expect(checker.locator("#feed")).to_have_text("Captions live")
    choose(editor, "Crime has doubled")
    enter(editor, "n", "Okafor")
    expect(checker.locator(".speaker").last).to_have_text("Okafor")
    choose(editor, "That is not so")
    enter(editor, "s", "Rowe")
    expect(checker.locator(".voice")).to_have_attribute("data-speaker", "Rowe")

    for page in (editor, checker):
        choose(page, "fifteen officers")
    checker.keyboard.press("e")
    checker.get_by_role("textbox", name="Words").fill(typed := "We must hire fifty officers in Leads.")
    enter(editor, "e", "We must hire fifteen officers in Leeds.")
    expect(checker.locator(".speech .entity", has_text="Leeds")).to_have_attribute("data-label", "location")
    checker.keyboard.press("Enter")
    expect(checker.locator("#objection")).to_contain_text("those words have been changed since you began")
    expect(checker.locator("#editor .now")).to_contain_text("fifteen officers in Leeds")
    expect(checker.get_by_role("textbox", name="Words")).to_have_value(typed)
    checker.get_by_role("textbox", name="Words").fill("We must hire fifty officers in Leeds.")
    checker.keyboard.press("Enter")
    expect(editor.locator("#card .sentence")).to_have_text("We must hire fifty officers in Leeds.")

    choose(editor, "The ferry")
    editor.keyboard.press("g")
    expect(checker.locator(".premise[data-by=Editor]")).to_have_text("The ferry is always late.")
    expect(editor.locator("#card .change").first).to_have_text("premise: The ferry is always late.")
    editor.keyboard.press("1")
    editor.locator("#fields select").select_option("claim")
    editor.locator("#fields textarea").fill("ferry is always late")
    editor.keyboard.press("Enter")
    expect(checker.locator(".argument[data-by]")).to_have_text(["ferry is always late"])
    expect(editor.locator("#card .change").first).to_have_text("claim: ferry is always late")
    editor.keyboard.press("x")
    expect(checker.locator(".argument[data-by]")).to_have_count(0)
    editor.get_by_role("link", name="History").click()
    expect(editor.locator("#done li").first).to_contain_text("Editor removed the claim")
    editor.keyboard.press("u")
    expect(checker.locator(".claim[data-by]")).to_have_count(1)

    # The queue. The moderator's "tram" is not suggested.
    crime = item(checker, "Crime has doubled")
    expect(checker.locator("#items li")).to_have_count(1)
    expect(crime.get_by_role("link", name="False")).to_have_attribute("href", "https://example.org/crime")
    choose(editor, "Crime has doubled")
    editor.keyboard.press("f")
    expect(crime).to_contain_text("Flagged by Editor")
    assert [posts.get(timeout=60)[0] for _ in range(2)] == [500, 429]
    assert "Okafor: “Crime has doubled in the harbour district.”" in posts.get(timeout=60)[1]["text"]
    expect(overlay.locator("figure")).to_be_hidden()

    # Serve goes away. What is done meanwhile is kept, and nothing comes twice.
    serve.__exit__()
    expect(editor.locator("#connection")).to_have_text("Reconnecting")
    editor.keyboard.press("m")
    editor.get_by_role("textbox", name="Note").fill("Ask the police <b>now</b>")
    editor.keyboard.press("Enter")
    expect(editor.locator("#objection")).to_contain_text("Not saved yet")
    crime.get_by_role("button", name="Assign").click()
    checker.keyboard.press("Enter")
    serve.start()
    expect(crime).to_contain_text("Ask the police <b>now</b>")
    expect(editor.locator("#card .byline").first).to_contain_text("with Checker")
    say("Speaker 2", "We will build a tram by 2030. It costs nothing. Can somebody fetch me water?", 60)
    expect(editor.locator(".final .speaker")).to_have_text(["The Chairmoderator", "Okafor", "Okafor"])
    expect(item(checker, "build a tram")).to_contain_text("Watchlist tram")
    item(checker, "build a tram").get_by_role("button", name="Dismiss").click()
    debate_file.write_text(DEBATE_FILE.replace('["tram"]', '["tram", "ferries"]'))
    hustings("prepare", debate_file, f"--data-dir={serve.data}")
    expect(item(checker, "The ferry")).to_contain_text("Suggested")
    choose(editor, "fetch me water")
    enter(editor, "m", "Off the microphone?")

    crime.get_by_role("button", name="Done").click()
    checker.get_by_label("Rating").fill("Misleading")
    checker.get_by_label("Link to the published check").fill("https://example.org/tonight")
    checker.keyboard.press("Enter")
    expect(crime).to_have_count(0)
    checker.get_by_label("Which items").select_option("done")
    crime.get_by_role("button", name="Put on the overlay").click()
    expect(overlay.locator("figure")).to_have_text("Okafor“Crime has doubled in the harbour district.”Misleading")
    expect(editor.locator("#banner")).to_contain_text("No captions since")

    # The morning after: the sentence at 0:10 is at 0:15 in the recording.
    crime.get_by_role("button", name="0:10").click()
    video = checker.locator("#video")
    expect(video).to_have_js_property("readyState", 4)
    expect(video).to_have_js_property("paused", False)
    assert 15 <= video.evaluate("video => video.currentTime") < 25

    (corrected := tmp_path / "corrected.jsonl").write_text(export("training"))
    lines = [json.loads(line) for line in corrected.read_text().splitlines()]
    assert {line["model"] for line in lines} == {httpx.get(f"{serve.url}/health").json()["model"]}
    assert read_labelled(corrected, {})[0].text.startswith(
        "Crime has doubled in the harbour district. We must hire fifty"
    )
    assert "fifteen officers in Leads" in export("jsonl", original="")

    editor.get_by_role("link", name="History").click()
    editor.get_by_role("button", name="Swap in the official").click()
    editor.get_by_label("Its file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": OFFICIAL.encode()}
    )
    editor.get_by_role("button", name="Save").click()
    for page in (editor, checker):
        page.wait_for_url(re.compile(r"debate=night\.official-"))
        expect(page.locator(".speaker")).to_have_text(["The Chairmoderator", "Okafor", "ROWE", "Okafor"])
    expect(editor.locator(".claim[data-by]")).to_have_text("ferry is always late")
    expect(item(editor, "fetch me water")).to_contain_text("Not placed in this transcript")
    rows = {row["text"]: row for row in csv.DictReader(io.StringIO(export("queue").lstrip("\ufeff")))}
    done = rows["Crime has doubled in the harbour district."]
    assert (done["status"], done["assignee"], done["turn"], float(done["time"])) == ("done", "Checker", "1", 10)
    assert "Ask the police" in done["notes"]
    assert rows["We will build a tram by 2030."]["status"] == "dismissed"
    assert rows["Can somebody fetch me water?"]["turn"] == ""
    (review,) = json.loads(export("claimreview"))
    assert (review["reviewRating"]["alternateName"], review["url"]) == ("Misleading", "https://example.org/tonight")
    assert review["itemReviewed"]["author"]["name"] == "Okafor"
    editor.get_by_role("button", name="Clear").click()
    expect(overlay.locator("figure")).to_be_hidden()

    (report := tmp_path / "report.html").write_text(export("html"))
    overlay.goto(report.as_uri())
    expect(item(overlay, "fetch me water")).to_contain_text("Off the microphone?")
    expect(overlay.get_by_role("button", name="Dismiss")).to_have_count(0)
    editor.get_by_role("link", name="History").click()
    editor.locator("#done li", has_text="swapped this transcript in").get_by_role("button", name="Undo").click()
    editor.wait_for_url(re.compile(r"debate=night(#|$)"))
    assert posts.empty()
