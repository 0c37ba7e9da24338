"""Tokens and limits, on a broadcaster whose memory is capped."""

import json
import os
import resource
import socket
import subprocess
import time
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psutil
import pytest
from playwright.sync_api import expect
from staging import final, publish, tagged
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

WRITE, READ = "a-token-that-writes", "a-token-that-only-reads"
CONNECTIONS, RATE, ROOM = 8, 10, 300 * 2**20


@pytest.fixture(scope="module")
def server(serve, executable):
    command = [executable, "broadcast", f"--broker={serve.broker}", "--port=0"]
    command += [f"--max-connections={CONNECTIONS}", f"--max-rate={RATE}"]
    env = os.environ | {"HUSTINGS_TOKEN": WRITE, "HUSTINGS_READ_TOKEN": READ}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            url, own = process.stdout.readline().split()[1].rstrip("/"), psutil.Process(process.pid)
            own.rlimit(resource.RLIMIT_DATA, [own.memory_info().data + ROOM] * 2)
            with httpx.Client(base_url=url, params={"token": WRITE}, timeout=60) as http:
                yield SimpleNamespace(url=url, ws=url.replace("http", "ws"), http=http)
                assert http.get("/health").status_code == 200
        finally:
            process.terminate()
        said = process.stdout.read()
    assert WRITE not in said and READ not in said and "MemoryError" not in said


def test_the_token_that_reads_writes_nowhere(server):
    def status(method, path, token):
        return httpx.request(method, server.url + path, params={"token": token}).status_code

    for path in ("/debates", "/metrics", "/access", "/schemas"):
        assert [status("GET", path, token) for token in ("", "wrong", READ, WRITE)] == [401, 401, 200, 200]
    for path in ("/ingest/x", "/ingest/x/zoom", "/transcripts", "/resolutions/x", "/debates/x/actions"):
        assert [status("POST", path, token) for token in ("", READ)] == [401, 403]
    for path, code in (("ws/x", "401"), (f"ingest/x?token={READ}", "403")):
        with pytest.raises(InvalidStatus, match=code), connect(f"{server.ws}/{path}"):
            pass
    assert WRITE not in httpx.get(f"{server.url}/access?token={READ}").text
    assert server.http.post("/debates/x/actions", headers={"Origin": "http://example.org"}).status_code == 403


def test_a_reader_has_no_buttons_and_an_overlay_never_has_the_token_that_writes(server, serve, page):
    publish(serve, final(tagged("guarded", 0)))
    for token, buttons in ((READ, 0), (WRITE, 1)):
        page.goto(f"{server.url}/?debate=guarded&token={token}")
        expect(page.locator("#overlay")).to_have_attribute("href", f"{server.url}/overlay?debate=guarded&token={READ}")
        page.locator(".speech .claim").click()
        expect(page.locator("#card .sentence")).to_be_visible()
        expect(page.get_by_role("button", name="Flag")).to_have_count(buttons)


@pytest.mark.parametrize("debate", ["..%2F..%2Fetc", "%2E%2E", ".hidden", "a%00b", "a%5Cb", "x" * 129])
def test_a_debates_id_names_no_path(server, debate):
    assert server.http.post(f"/ingest/{debate}", json={"text": "Yes."}).status_code in (400, 404)
    for route in ("export", "recording"):
        assert server.http.get(f"/debates/{debate}/{route}").status_code in (400, 404)


@pytest.mark.parametrize("path", ["/ingest/x", "/transcripts", "/resolutions/x", "/debates/x/actions"])
def test_a_body_far_larger_than_the_servers_memory_is_refused(server, path):
    assert server.http.post(path, content=(bytes(2**20) for _ in range(2 * ROOM // 2**20))).status_code == 413


def test_a_message_or_a_turn_that_is_too_long_is_refused(server):
    for path, size in (("ingest/x", 2**21), ("ws/x", 5000)):
        with pytest.raises(ConnectionClosed, match="1009"), connect(f"{server.ws}/{path}?token={WRITE}") as link:
            link.send("x" * size)
            link.recv(timeout=30)
    assert "20,000 characters" in server.http.post("/ingest/x", json={"text": "x " * 10_001}).text
    place = {"turn": 0, "seen": "Yes.", "start": 0, "end": 3}
    edit = {"kind": "words", "author": "A", "place": place, "text": "word " * 50_001}
    assert "at most 250000 characters" in server.http.post("/debates/x/actions", json=edit).text


def test_connections_past_the_limit_are_refused_until_one_leaves(server):
    address = f"{server.ws}/ws/crowded?token={READ}"
    with ExitStack() as stack:
        with pytest.raises(InvalidStatus, match="503"):
            for _ in range(CONNECTIONS + 1):
                stack.enter_context(connect(address))
        assert server.http.post("/ingest/crowded", json={"text": "Speech is still taken."}).status_code == 200
    time.sleep(0.5)
    with connect(address) as viewer:
        assert "still taken" in viewer.recv(timeout=60)


def test_a_slow_viewer_is_dropped_and_resumes_while_another_goes_on(server, serve):
    def numbers(viewer, until):
        while (event := json.loads(viewer.recv(timeout=60)))["id"] != f"slow/{until}":
            yield from [event["turn"]] * (event["type"] == "turn")

    turns, address = 80, f"{server.ws}/ws/slow?token={READ}"
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    with connect(address, sock=narrow, max_queue=1) as slow, connect(address, max_queue=None) as quick:
        publish(serve, *(final(tagged("slow", number, "-" * 100_000, (), ())) for number in range(turns)))
        publish(serve, final(tagged("slow", turns)))
        assert list(numbers(quick, turns)) == list(range(turns))
        while "hustings_dropped_viewers_total 1" not in server.http.get("/metrics").text:
            time.sleep(0.5)
        had = []
        with pytest.raises(ConnectionClosed):
            for number in numbers(slow, turns):
                had.append(number)
    with connect(f"{address}&have=turn:{len(had)}") as again:
        assert had + list(numbers(again, turns)) == list(range(turns))


def test_writes_past_the_rate_are_refused(server):
    answers = [server.http.post("/ingest/hasty", content="{") for _ in range(20 * RATE)]
    assert {answer.status_code for answer in answers} == {400, 429}
    assert server.http.get("/debates").status_code == 200
    time.sleep(int(next(it for it in answers if it.status_code == 429).headers["retry-after"]))
    assert server.http.post("/ingest/hasty", json={"text": "Yes."}).status_code == 200
