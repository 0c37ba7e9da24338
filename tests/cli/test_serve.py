"""`serve` and `replay` on real Kafka, and what they refuse."""

import json
import os
import socket
import time

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hustings.gguf.llama import gpus


@pytest.fixture
def transcript(tmp_path):
    path = tmp_path / "short.txt"
    path.write_text("CHAIR: Thank you.\n\nGUEST: We must cut taxes in Ohio.\n\nCHAIR: Thank you.\n")
    return path


def test_everything_listens_on_loopback(serve):
    parent = psutil.Process(serve.process.pid)
    sockets = [found for process in (parent, *parent.children()) for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_health_and_the_start_up_line_name_the_taggers_device(serve):
    health = httpx.get(f"{serve.url}/health").json()
    assert health["device"].split()[0] == ("GPU" if gpus() else "CPU")
    assert f"Tagging with {health['model']} on the {health['device']}." in serve.log.read_text()


def test_a_late_viewer_gets_what_a_live_one_did_and_a_second_replay_adds_nothing(serve, hustings, transcript):
    replay = ["replay", transcript, "--debate=twice", "--speed=0", f"--data-dir={serve.data}"]
    with serve.watch("twice") as viewer:
        assert hustings(*replay).returncode == 0
        live = serve.read(viewer, 3)
        assert hustings(*replay).returncode == 0
        with pytest.raises(TimeoutError):
            while (
                json.loads(viewer.recv(timeout=2)).get("kind", "mentions") != "mentions"
            ):  # the first replay's come later
                pass
    assert {event["id"]: event for event in serve.events("twice", 3)} == {event["id"]: event for event in live}
    assert len({event["id"] for event in live}) == len(live)
    assert "twice" in [entry["debate"] for entry in httpx.get(f"{serve.url}/debates").json()]


def test_an_entity_names_its_argument_and_the_analysis_joins_them(serve, hustings, transcript):
    hustings("replay", transcript, "--debate=joined", "--speed=0", f"--broker={serve.broker}")
    events = {event["type"]: event for event in serve.events("joined", 3) if event["turn"] == 1}
    assert events["entity"]["argument"] == events["argument"]["id"]
    assert events["analysis"]["speaker"] == "GUEST"
    assert [mention["text"] for mention in events["analysis"]["claims"][0]["mentions"]] == ["Ohio"]


def test_another_file_under_a_used_id_is_refused(serve, hustings, refusal, transcript):
    replay = ["replay", transcript, "--debate=used", "--speed=0", f"--data-dir={serve.data}"]
    assert hustings(*replay).returncode == 0
    transcript.write_text("CHAIR: Something else.\n")
    assert "already holds a different transcript" in refusal(*replay)


def test_replay_follows_the_clock(serve, hustings, tmp_path):
    path = tmp_path / "timed.jsonl"
    path.write_text('{"speaker": "A", "text": "One.", "start": 100}\n{"speaker": "B", "text": "Two.", "start": 130}\n')
    began = time.monotonic()
    hustings("replay", path, "--speed=10", f"--data-dir={serve.data}")
    assert time.monotonic() - began >= 3
    assert [event["start"] for event in serve.events("timed", 2) if event["type"] == "turn"] == [100, 130]


def test_a_cell_of_200_000_characters_passes_through_kafka(serve, hustings, tmp_path):
    text = ("We must invest in Ohio 🙂. " + "Telecommunications " * 9 + "matter. ") * 1000 + "It ends in 2019."
    path = tmp_path / "long.csv"
    path.write_text(f"speaker,text\nCHAIR,{text}\n")
    assert hustings("replay", path, "--speed=0", f"--data-dir={serve.data}").returncode == 0
    events = serve.events("long", 1)
    assert events[0]["text"] == text and len(text) > 200_000
    assert events[-2]["text"] == "2019"


def test_other_sites_pages_are_kept_out(serve):
    assert httpx.get(f"{serve.url}/debates", headers={"Host": "example.org"}).status_code == 403
    assert httpx.post(f"{serve.url}/ingest/x", json={}, headers={"Origin": "http://example.org"}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), connect(f"{serve.ws}/ws/x", origin="http://example.org"):
        pass


def test_what_serve_and_replay_refuse(serve, refusal, transcript, tmp_path):
    fresh = ["serve", f"--data-dir={tmp_path / 'data'}"]
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nobody = f"--broker=kafka://127.0.0.1:{closed.getsockname()[1]}"
        assert "already in use" in refusal(*fresh, f"--port={busy.getsockname()[1]}")
        assert "--kafka-port" in refusal(*fresh, "--port=0", f"--kafka-port={busy.getsockname()[1]}")
        assert "Kafka broker at" in refusal(*fresh, "--port=0", nobody)
        assert "Kafka broker at" in refusal("replay", transcript, nobody)
    assert "kafka://HOST:PORT" in refusal(*fresh, "--port=0", "--broker=nowhere")
    assert "not a GGUF model" in refusal(*fresh, "--port=0", f"--model={transcript}")
    assert "HUSTINGS_TOKEN" in refusal(*fresh, "--host=0.0.0.0")
    assert "another serve" in refusal("serve", "--port=0", f"--data-dir={serve.data}")
    assert "no serve is using" in refusal("replay", transcript, f"--data-dir={tmp_path / 'data'}")
    assert "debate id" in refusal("replay", transcript, "--debate=../x", f"--data-dir={serve.data}")


def test_a_desks_names_reach_the_tagger(new_serve, hustings, tmp_path):
    (names := tmp_path / "names.csv").write_text("Brightwater,law")
    with new_serve("--names", os.path.relpath(names)) as serve:
        hustings(
            "replay", "-", "--debate=named", "--speed=0", f"--data-dir={serve.data}", input="VOSS: Ask Brightwater."
        )
        (entity,) = [event for event in serve.events("named", 1) if event["type"] == "entity"]
    assert (entity["text"], entity["label"], entity["confidence"]) == ("Brightwater", "law", 1)


def test_a_second_serve_shares_the_broker_and_asks_for_its_token(new_serve, hustings, transcript):
    token = "a-token-for-this-test"
    with new_serve() as serve, new_serve(f"--broker={serve.broker}", env={"HUSTINGS_TOKEN": token}) as guest:
        assert not (guest.data / "kafka").exists()
        assert httpx.post(f"{guest.url}/ingest/x", json={"text": "Hello"}).status_code == 401
        assert httpx.get(f"{guest.url}/debates?token=wrong").status_code == 401
        assert httpx.get(f"{guest.url}/debates", headers={"Authorization": f"Bearer {token}"}).status_code == 200
        names = [f"shared-{number}" for number in range(4)]
        for name in names:
            hustings("replay", transcript, f"--debate={name}", "--speed=0", f"--data-dir={guest.data}")
        for name in names:
            assert [event["turn"] for event in guest.events(f"{name}?token={token}", 3) if event["type"] == "turn"] == [
                0,
                1,
                2,
            ]
    assert token not in guest.log.read_text()
