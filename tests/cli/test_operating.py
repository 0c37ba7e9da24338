"""Dead letters, deletion, metrics, stopping and `doctor`."""

import json
import os
import signal
import socket
import time

import httpx
import psutil
import pytest
from producing import dead_letters, message, produce
from websockets.exceptions import ConnectionClosed

# While the file `armed` is there, one word makes llama.cpp read from a bad address.
POISON = """
import os, sys
if "tagger" in sys.orig_argv:
    import ctypes, llama_cpp
    from hustings.gguf.one_pass import OnePass
    tag = OnePass.tag
    def poisoned(self, turns):
        if any("hemlock" in turn.text for turn in turns) and os.path.exists(os.path.dirname(__file__) + "/armed"):
            llama_cpp.llama_n_ctx(ctypes.cast(8, llama_cpp.llama_context_p_ctypes))
        return tag(self, turns)
    OnePass.tag = poisoned
"""


@pytest.fixture(scope="module")
def armed(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("poison") / "sitecustomize.py").write_text(POISON)
    return folder.with_name("armed")


@pytest.fixture(scope="module")
def own(new_serve, armed):
    with new_serve(env={"PYTHONPATH": str(armed.parent)}) as running:
        yield running


def until(condition):
    while not condition():
        time.sleep(0.5)


def test_a_message_that_crashes_llama_is_set_aside_and_can_be_sent_again(own, armed, hustings):
    armed.touch()
    texts, where = ["Before.", "Taste the hemlock \x1b[31m.", "After."], f"--data-dir={own.data}"
    sent = produce(own, "hustings.turns", [message("poison", turn=at, text=text) for at, text in enumerate(texts)])
    assert [event["turn"] for event in own.events("poison", 2) if event["type"] == "turn"] == [0, 2]
    assert "the tagger died 4 times" in dead_letters(own, sent[1:2])[0]["reason"]
    assert f"status {-signal.SIGSEGV}" in own.log.read_text()
    listed = hustings("dead-letters", where).stdout
    assert listed.startswith(f"hustings.turns:{sent[1].partition}:{sent[1].offset}  the tagger died")
    armed.unlink()
    assert hustings("dead-letters", "--resend", where).stdout.startswith("Sent again")
    assert [event["turn"] for event in own.events("poison", 3) if event["type"] == "turn"] == [0, 2, 1]
    assert hustings("dead-letters", where).stdout == ""
    until(own.settled)
    metrics = own.metrics()
    assert (metrics["hustings_dead_letters_total"], metrics["hustings_tag_latency_seconds_count"]) == (1, 3)


def test_a_viewer_is_told_when_the_tags_lag(own):
    (tagger := own.child("tagger")).suspend()
    try:
        with own.watch("lagging?health") as viewer:
            produce(own, "hustings.turns", [message("lagging", text="Is anybody there?")])
            while not json.loads(viewer.recv(timeout=60))["lagging"]:
                pass
            assert own.metrics()["hustings_viewers"] == 1 and own.metrics()["hustings_lag_seconds"] >= 10
            tagger.resume()
            while json.loads(viewer.recv(timeout=60)).get("lagging", True):
                pass
    finally:
        tagger.resume()


def test_a_deleted_debate_leaves_every_view_and_then_the_disk(own, hustings, refusal):
    where, claim = f"--data-dir={own.data}", "We must close the zebra sanctuary in Ohio"
    caption = {"speaker": "VOSS", "text": f"{claim}, said Quixotica.", "close": True}
    httpx.post(f"{own.url}/ingest/doomed", json=caption).raise_for_status()
    place = {"turn": 0, "seen": own.events("doomed", 1)[0]["text"], "start": 0, "end": 2}
    note = {"kind": "note", "author": "A", "text": "Ask Quixotica", "place": place}
    httpx.post(f"{own.url}/debates/doomed/actions", json=note).raise_for_status()
    hustings("replay", "-", "--debate=kept", "--speed=0", where, input=f"ROWE: {claim}.")
    own.events("kept", 1)
    until(own.settled)
    assert "doomed" in hustings("export", "kept", where).stdout  # as a repeat

    def holding():
        files = (file for file in own.data.rglob("*") if file.is_file() and file.suffix != ".deleted")
        return [file for file in files if file.stat().st_size < 2**23 and b"Quixotica" in file.read_bytes()]

    assert holding()
    with own.watch("doomed") as viewer:
        assert hustings("delete", "doomed", where).returncode == 0
        with pytest.raises(ConnectionClosed, match="has been deleted"):
            while viewer.recv(timeout=30):
                pass
    assert "doomed" not in httpx.get(f"{own.url}/debates").text + hustings("export", "kept", where).stdout
    assert "deleted" in refusal("export", "doomed", where) and "deleted" in hustings("watch", "doomed", where).stderr
    assert httpx.post(f"{own.url}/ingest/doomed", json=caption).status_code == 404
    assert "no debate" in refusal("delete", "never", where)
    erased = hustings("delete", "doomed", "--erase", where)
    assert erased.returncode == 0, erased.stderr
    deadline = time.monotonic() + 120
    until(lambda: time.monotonic() > deadline or not holding())
    assert not holding()
    assert claim in hustings("export", "kept", where).stdout


def test_doctor(own, hustings, tmp_path):
    well = hustings("doctor", f"--data-dir={own.data}")
    assert well.returncode == 0, well.stdout
    found = {line.split()[1]: line.split()[0] for line in well.stdout.splitlines()}
    assert {found[name] for name in ("Java", "Kafka", "compiler", "one-pass", "ports")} == {"ok"} and "GPU" in found
    with socket.create_server(("127.0.0.1", 0)) as busy:
        bare = os.environ | {"HUSTINGS_CACHE": str(tmp_path / "cache"), "CXX": "absent"}
        ill = hustings("doctor", f"--port={busy.getsockname()[1]}", f"--data-dir={tmp_path}", env=bare)
    assert ill.returncode == 1 and not list(tmp_path.glob("cache"))
    assert all(words in ill.stdout for words in ("already in use", "not built yet", "not fetched", "no C++ compiler"))


def test_ctrl_c_tags_the_open_turn_and_leaves_no_process(own):
    children = psutil.Process(own.process.pid).children()
    with own.watch("draining") as viewer:
        httpx.post(f"{own.url}/ingest/draining", json={"text": "We must cut taxes"}).raise_for_status()
        own.process.send_signal(signal.SIGINT)
        assert own.read(viewer, 1, "turn")[-1]["text"] == "We must cut taxes"
    assert own.process.wait(60) == 0
    assert not any(child.is_running() for child in children)
