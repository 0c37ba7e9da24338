"""Each protocol, through a real `serve`, to the final events on a viewer's websocket."""

import json
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

SAMPLES = Path(__file__).parent.parent / "readers" / "formats"
EXPECTED = [turn["text"] for turn in json.loads((SAMPLES / "expected.json").read_bytes())]


@pytest.fixture
def client(serve):
    with httpx.Client(base_url=f"{serve.url}/ingest", timeout=60) as client:
        yield client


def said(serve, debate, count):
    events = serve.events(debate, count)
    return [(event["speaker"], event["text"]) for event in events if event["type"] == "turn" and event["final"]]


def test_zoom_with_retries_and_every_way_of_appending_to_the_url(serve, client):
    assert client.get("/zoomed/closedcaption/seq?id=1").text == "0"
    for url, text in [
        ("zoom?seq=1&lang=en-US", ">> CALDERÓN: Fares keep "),
        ("zoom&seq=1&lang=en-US", ">> CALDERÓN: Fares keep "),
        ("closedcaption?id=1&seq=3", "at home.\n"),
        ("closedcaption?id=1?seq=2", "poor workers "),
        ("zoom?seq=3", "at home.\n"),
        ("zoom?seq=4", ">> OKAFOR: That figure is wrong."),
    ]:
        answer = client.post(f"/zoomed/{url}", content=text)
        assert abs(datetime.fromisoformat(answer.text + "Z") - datetime.now(UTC)).total_seconds() < 60
    assert client.get("/zoomed/zoom/seq").text == "4"
    # Only a silence closes the second turn.
    assert said(serve, "zoomed", 2) == [
        ("CALDERÓN", "Fares keep poor workers at home."),
        ("OKAFOR", "That figure is wrong."),
    ]


def test_youtube(serve, client):
    bodies = ["", "2026-03-04T00:00:02.000 region:reg1#cue1\nBuses should<br>be\n2026-03-04T00:00:03.500\nfree.\n"]
    for body in [*bodies, bodies[1]]:
        assert client.post("/tubed/youtube?cid=key&seq=1", content=body).status_code == 200
    assert client.post("/tubed", json={"close": True}).json() == {"captions": 1}
    (turn,) = [event for event in serve.events("tubed", 1) if event["type"] == "turn" and event["final"]]
    assert (turn["text"], turn["times"]) == ("Buses should be free.", [[0, 2], [16, 3.5]])


def test_deepgram_from_a_sender_that_never_reads_and_leaves_at_once(serve):
    with connect(f"{serve.ws}/ingest/deep") as socket:
        socket.send("not JSON")
        for line in (SAMPLES / "deepgram-live.jsonl").read_text(encoding="utf-8").splitlines():
            socket.send(line)
        socket.send("not JSON")
        socket.send('{"close": true}')
    assert said(serve, "deep", 6) == list(zip("012102", EXPECTED, strict=True))


def test_whisper_live_across_a_reconnection(serve):
    first = {"start": "0.000", "end": "1.000", "text": " Buses should", "completed": True}
    second = {"start": "1.000", "end": "2.000", "text": " be free.", "completed": True}
    for window in ([first, second | {"text": " be three", "completed": False}], [first, second]):
        with connect(f"{serve.ws}/ingest/whispered?ack=1") as socket:
            socket.send(json.dumps({"uid": "u", "segments": window}).encode())
            assert json.loads(socket.recv(60)) == {"type": "ack", "message": 1}
    assert said(serve, "whispered", 1) == [("", "Buses should be free.")]


def test_a_malformed_message_is_answered_and_the_feed_carries_on(serve):
    with connect(f"{serve.ws}/ingest/own") as socket:
        socket.send('{"speaker": "Ana", "text": "Buses should"}')
        for number, (message, reason) in enumerate([("{", "broken JSON"), (b"\xff", "UTF-8"), ("{}", '"text"')], 2):
            socket.send(message)
            answer = json.loads(socket.recv(60))
            assert (answer["type"], answer["message"]) == ("error", number)
            assert reason in answer["reason"]
        socket.send('{"text": "be free.", "close": true}')
    assert said(serve, "own", 1) == [("Ana", "Buses should be free.")]


@pytest.mark.parametrize(
    ("url", "body", "status", "reason"),
    [
        ("/bad/zoom?seq=one", b"a", 400, "seq must be a whole number"),
        ("/bad/zoom?seq=1", b"\xff", 400, "not UTF-8"),
        ("/bad/zoom?seq=1", b"a" * 20_001, 400, "at most 20,000 characters"),
        ("/bad/zoom?seq=1", b"a" * (2**20 + 1), 413, "at most 1,048,576 bytes"),
        ("/bad/zoom?seq=1", [b"a" * 2**16] * 17, 413, "at most 1,048,576 bytes"),
        ("/bad/youtube?seq=1", b"Hello", 400, "line 1"),
        ("/bad", b'{"text": []}', 400, "text: Input should be a valid string"),
        ("/-bad", b'{"text": "a"}', 400, "a debate id is"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_post_is_refused_with_its_reason_and_starts_no_debate(url, body, status, reason, serve, client):
    answer = client.post(url, content=body)
    assert answer.status_code == status
    assert reason in answer.text
    assert "bad" not in [entry["debate"] for entry in httpx.get(f"{serve.url}/debates").json()]


def test_a_replayed_debate_takes_no_captions(serve, client, hustings):
    hustings("replay", SAMPLES / "plain.txt", "--debate=archived", "--speed=0", "--data-dir", serve.data, check=True)
    answer = client.post("/archived/zoom?seq=1", content="Hello")
    assert (answer.status_code, "already holds a transcript" in answer.text) == (409, True)
    with connect(f"{serve.ws}/ingest/archived") as socket:
        socket.send('{"text": "Hello"}')
        assert json.loads(socket.recv(60))["reason"] == answer.text
        with pytest.raises(ConnectionClosed):
            socket.recv(60)
