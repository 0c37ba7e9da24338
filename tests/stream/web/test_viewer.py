"""The page in a real browser, against a real serve."""

import json

import pytest
from playwright.sync_api import expect
from staging import CLAIM, PERSON, PREMISE, SPEECH, Wire, final, publish, tagged

from hustings.schemas.messages import OpenTurns, Turn
from hustings.schemas.spans import Span
from hustings.stream.broker import topics


def provisional(turn):
    opened = OpenTurns(debate=turn.debate, first=turn.turn, turns=(turn,))
    return (topics.INTERIM, opened, ""), (topics.INTERIM, turn, topics.TAGS_KEY)


def title(event):
    return f"{event['label']}, {int(event['confidence'] * 100 + 0.5)}% sure"


def visit(page, serve, debate):
    """Returns once provisional events will be heard: they are followed from before the first final turn is sent."""
    publish(serve, final(tagged(debate, 0)))
    page.goto(f"{serve.url}/?debate={debate}")
    expect(page.locator(".turn.final")).to_have_count(1)


def test_the_models_nested_highlights_arrive_live_at_their_code_points(page, serve):
    page.goto(f"{serve.url}/?debate=page-live")
    expect(page.get_by_role("status")).to_have_text("Connected")
    expect(page.locator("#empty")).to_contain_text("hustings replay FILE --debate page-live", use_inner_text=True)
    text = f"Thank you 👏🏽👏🏽 𝒜ll. {SPEECH}"
    publish(serve, (topics.TURNS, Turn(debate="page-live", turn=0, speaker="VOSS", text=text, start=3725), ""))

    events = serve.events("page-live", 1)
    entities = [event for event in events if event["type"] == "entity"]
    nested = [entity["text"] for entity in entities if entity["argument"]]
    assert nested
    expect(page.locator(".turn .analysis")).to_contain_text(nested[0])
    assert page.locator(".speech").text_content() == text
    assert page.locator(".speech .argument > .entity").all_text_contents() == nested
    assert page.locator(".speech span").count() == events[0]["spans"]
    for kind in ("argument", "entity"):
        drawn = [(span.text_content(), span.get_attribute("title")) for span in page.locator(f".speech .{kind}").all()]
        assert drawn == [(event["text"], title(event)) for event in events if event["type"] == kind]
    assert page.locator(".who > :visible").all_text_contents() == ["VOSS", "1:02:05"]
    expect(page.locator("#empty")).to_be_hidden()


def test_the_least_confidence_hides_tags_and_stays_in_the_address(page, serve):
    turn = tagged("page-sure", 0, SPEECH, [CLAIM.rated(0.6), PREMISE.rated(0.3)], [PERSON.rated(0.95)])
    publish(serve, final(turn), final(tagged("page-sure", 1, entities=())))  # the second is from an older release
    page.goto(f"{serve.url}/?debate=page-sure")
    first, old = page.locator(".turn").first, page.locator(".turn").last
    expect(first.locator(".analysis")).to_contain_text("1 premise")
    page.get_by_label("Confidence").select_option("0.5")
    for _ in ("now", "after a reload"):
        expect(first.locator(".speech span")).to_have_text([SPEECH[: CLAIM.end], "Chief Moreno"])
        expect(first.locator(".analysis")).to_have_text("1 claim · elsewhere Chief Moreno")
        expect(old.locator(".argument")).to_have_count(2)
        assert first.locator(".speech").text_content() == SPEECH
        page.reload()
    page.get_by_label("Confidence").select_option("0")
    expect(first.locator(".speech span")).to_have_count(3)


def test_html_stays_text(page, serve):
    html = "<img src=x onerror=alert(1)> &amp; <b>bold</b> <claim>"
    turn = tagged("page-html", 0, html, [Span(start=0, end=40, label="claim")], [Span(start=0, end=28, label="law")])
    publish(serve, final(turn.model_copy(update={"speaker": "<i>X</i>"})))
    page.goto(f"{serve.url}/?debate=page-html")
    expect(page.locator(".analysis")).to_contain_text(html[:28])
    assert page.locator(".speech").text_content() == html
    assert page.locator(".speaker").text_content() == "<i>X</i>"
    assert page.locator("#turns :is(img, b, i, claim)").count() == 0


def test_provisional_turns_are_corrected_and_withdrawn(page, serve):
    visit(page, serve, "page-open")
    turn = page.locator(".turn.provisional")
    publish(serve, *provisional(tagged("page-open", 1)))
    # A list is awaited. A string fails at once if the real tagger's tags, which come first, are still up.
    expect(turn.locator(".premise > .entity")).to_have_text(["Chief Moreno"])
    publish(serve, *provisional(tagged("page-open", 1, SPEECH[:30], [CLAIM], [])))
    expect(turn.locator(".speech")).to_have_text(SPEECH[:30])
    expect(turn.locator(".speech span")).to_have_text([SPEECH[:24]])
    publish(serve, (topics.INTERIM, OpenTurns(debate="page-open", first=1, turns=()), ""))
    expect(page.locator(".turn")).to_have_count(1)


def test_provisional_becomes_final_without_a_blink_or_a_move(page, serve):
    wire = Wire(page)
    visit(page, serve, "page-swap")
    publish(serve, *provisional(tagged("page-swap", 1, arguments=[PREMISE])))
    turn = page.locator(".turn[data-number='1']")
    expect(turn.locator(".speech span")).to_have_text([SPEECH[PREMISE.start : PREMISE.end], "Chief Moreno"])
    expect(turn.locator(".entity")).to_be_visible()
    before = turn.bounding_box(), turn.locator(".entity").bounding_box()

    wire.holding = True
    publish(serve, final(tagged("page-swap", 1)))
    while not any('"page-swap/1/analysis"' in message for message in wire.held):
        page.wait_for_timeout(50)
    seen = []
    for message in [json.dumps({"type": "applause", "turn": 1, "final": True, "id": "x"}), *wire.held]:
        wire.socket.send(message)
        page.wait_for_timeout(100)
        seen.append((turn.get_attribute("class"), turn.locator(".speech span").count()))
    expect(turn.locator(".analysis")).to_have_text("1 claim · 1 premise mentioning Chief Moreno")
    assert set(seen) == {("turn provisional", 2), ("turn final", 3)}
    assert turn.bounding_box() == before[0]
    assert turn.locator(".entity").bounding_box() == pytest.approx(before[1], abs=0.5)


def test_a_reconnection_adds_no_duplicates_and_drops_stale_provisional_turns(page, serve):
    wire = Wire(page)
    visit(page, serve, "page-again")
    publish(serve, *provisional(tagged("page-again", 9)))
    expect(page.locator(".turn.provisional")).to_have_count(1)
    wire.holding = True
    withdrawal = topics.INTERIM, OpenTurns(debate="page-again", first=9, turns=()), ""
    publish(serve, withdrawal, final(tagged("page-again", 2)), final(tagged("page-again", 1)))
    while len([message for message in wire.held if '"retract"' in message]) < 4:
        page.wait_for_timeout(50)
    wire.holding = False
    wire.socket.close()
    expect(page.locator(".turn.final")).to_have_count(3)
    assert [turn.get_attribute("data-number") for turn in page.locator(".turn").all()] == ["0", "1", "2"]
    assert page.locator(".speech span").count() == 9
    expect(page.get_by_role("status")).to_have_text("Connected")


def test_it_follows_the_speech_until_the_reader_scrolls_back(page, serve):
    page.set_viewport_size({"width": 360, "height": 640})
    publish(serve, *(final(tagged("page-long", number)) for number in range(200)))
    page.goto(f"{serve.url}/?debate=page-long")
    expect(page.locator(".turn[data-number='199']")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.mouse.move(100, 300)
    page.mouse.wheel(0, -1500)
    expect(page.get_by_role("button", name="Follow")).to_be_visible()
    publish(serve, final(tagged("page-long", 200)))
    expect(page.locator(".turn")).to_have_count(201)
    expect(page.locator(".turn[data-number='200']")).not_to_be_in_viewport()

    page.get_by_role("button", name="Follow").click()
    publish(serve, final(tagged("page-long", 201)))
    expect(page.locator(".turn[data-number='201']")).to_be_in_viewport()


def test_a_bad_id_is_explained(page, serve):
    page.goto(f"{serve.url}/?debate=a/b")
    expect(page.get_by_role("alert")).to_contain_text("not a debate id")


def test_with_a_token_it_waits_for_the_first_debate_and_offers_the_next(page, new_serve):
    with new_serve(env={"HUSTINGS_TOKEN": "a-token-for-this-test"}) as serve:
        page.goto(serve.url)
        expect(page.get_by_role("alert")).to_contain_text("needs its token")
        page.goto(f"{serve.url}/?token=a-token-for-this-test")
        expect(page.locator("#empty")).to_be_visible()
        publish(serve, final(tagged("first", 0)))
        expect(page.locator(".speech")).to_have_text(SPEECH)
        publish(serve, final(tagged("second", 0, "Good night.", [], [])))
        page.get_by_label("Debate", exact=True).select_option("second")
        expect(page.locator(".speech")).to_have_text("Good night.")
    expect(page.get_by_role("status")).to_have_text("Reconnecting")
