"""What any Kafka producer can send, good and bad."""

import json

import httpx
from producing import dead_letters, message, produce


def turns(serve, debate, count):
    events = serve.events(debate, count)
    return [(event["turn"], event["text"]) for event in events if event["type"] == "turn" and event["final"]]


def test_turns_with_no_key_or_number_compressed_and_with_unknown_fields(serve):
    texts = ["Thank you.", "Thank you.", "We must act."]
    records = [message("plain", text=text, mood="calm") | {"key": None, "partition": 3} for text in texts]
    produce(serve, "hustings.turns", records, compression_type="zstd")
    assert turns(serve, "plain", 3) == list(enumerate(texts))


def test_bad_messages_go_to_the_dead_letters_and_the_stream_goes_on(serve):
    bad = {
        "Invalid JSON": {"key": b"mixed", "value": b'{"debate": "mixed", "text": '},
        "not UTF-8": {"key": b"mixed", "value": b"\xff\xfe\x00"},
        "EOF": {"key": b"mixed", "value": None},
        "text: Field required": message("mixed", speaker="A"),
        "debate id": message("../mixed", text="Hello."),
        "version": message("mixed", text="Hello.", version=2),
        "at most 250000 characters": message("mixed", text="a " * 200_000),
        "too large": message("mixed", text="Hello.", padding="x" * 5_000_000),
        "already exists": message("mixed", turn=0, text="Not what was said."),
    }
    first, last = message("mixed", turn=0, text="First."), message("mixed", text="Last.")
    sent = produce(serve, "hustings.turns", [first, *bad.values(), first, last])
    assert turns(serve, "mixed", 2) == [(0, "First."), (1, "Last.")]
    letters = dead_letters(serve, sent[1:-2])
    for reason, letter in zip(bad, letters, strict=True):
        assert reason in letter["reason"]
    assert letters[1]["excerpt"] == "\\xff\\xfe\x00"


def test_captions_sent_straight_to_kafka(serve):
    records = [
        {"key": b"spoken", "value": b"?"},
        message("spoken", text="We must"),
        message("spoken", text="act.", close=True),
    ]
    sent = produce(serve, "hustings.captions", records)
    assert turns(serve, "spoken", 1) == [(0, "We must act.")]
    assert "Caption" in dead_letters(serve, sent[:1])[0]["reason"]


def test_words_are_tagged_while_spoken_and_end_as_the_whole_turn_does(serve):
    text = "We must cut taxes in Ohio, because wages there fell by a tenth in 2019."
    with serve.watch("growing") as viewer:
        for word in text.split()[:6]:
            httpx.post(f"{serve.url}/ingest/growing", json={"speaker": "GUEST", "text": word}).raise_for_status()
        while (event := json.loads(viewer.recv(timeout=30))).get("text") != "Ohio":
            assert not event["final"]
        assert (event["type"], event["label"], event["final"]) == ("entity", "location", False)
        httpx.post(f"{serve.url}/ingest/growing", json={"text": text.split(maxsplit=6)[-1], "close": True})
        live = [event for event in serve.read(viewer, 1) if event["final"]]
    produce(serve, "hustings.turns", [message("whole", speaker="GUEST", text=text)])

    def content(events):
        keys = ("type", "speaker", "text", "start", "end", "label")
        return [[event.get(key) for key in keys] for event in events[1:-1]], events[0]["text"]

    assert content(live) == content(serve.events("whole", 1))
