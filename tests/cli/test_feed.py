import json
import signal
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

SAMPLES = Path(__file__).parent.parent / "stream" / "readers" / "formats"
EXPECTED = [turn["text"] for turn in json.loads((SAMPLES / "expected.json").read_bytes())]


@pytest.fixture
def feed(serve, hustings):
    return lambda debate, *more, **options: hustings(
        "feed", "--debate", debate, "--data-dir", serve.data, *more, **options
    )


@pytest.fixture
def feeding(serve, executable):
    """A `feed` that runs until Ctrl-C. Its standard error is in the list afterwards."""

    @contextmanager
    def run(debate, *more):
        command = [executable, "feed", "--debate", debate, "--data-dir", serve.data, *more]
        process, errors = subprocess.Popen(command, stderr=subprocess.PIPE, text=True), []
        try:
            yield errors
        finally:
            process.send_signal(signal.SIGINT)
            errors += process.communicate(timeout=30)[1].splitlines()
        assert process.returncode == 130, errors

    return run


def texts(serve, debate, count):
    return [event["text"] for event in serve.events(debate, count) if event["type"] == "turn" and event["final"]]


def wait_for(socket, ending):
    while not json.loads(socket.recv(timeout=60)).get("text", "").endswith(ending):
        pass


def close(serve, debate):
    httpx.post(f"{serve.url}/ingest/{debate}", json={"close": True}).raise_for_status()


def test_a_pipe_with_a_bad_line(serve, feed):
    result = feed(
        "piped", input='[00:00:01.000 --> 00:00:02.000]  Buses shoot\b\b\bould\n{"text": \n{"text": "be free."}'
    )
    assert result.returncode == 0
    assert result.stderr.startswith("hustings: standard input, line 2: broken JSON")
    feed("piped", input="No.\n")
    # Two turns, although no silence came between the runs.
    assert texts(serve, "piped", 2) == ["Buses should be free.", "No."]


def test_the_same_file_again_adds_only_its_new_lines(serve, feed, tmp_path):
    log = tmp_path / "results.jsonl"
    log.write_bytes((SAMPLES / "deepgram-live.jsonl").read_bytes())
    with log.open("a") as file:
        file.write(">> ANA: Good night.\nAnd thank")
    feed("again", log, "--once", check=True)
    assert "skipped" in feed("again", log, "--once", check=True).stdout
    with log.open("a") as file:
        file.write(" you all.\n")
    feed("again", log, "--once", check=True)
    assert texts(serve, "again", 8) == [*EXPECTED, "Good night. And thank", "you all."]


def test_a_file_that_grows_is_emptied_is_saved_whole_and_is_rotated(serve, feeding, tmp_path):
    log = tmp_path / "captions.txt"
    log.write_text("one\ntw")
    with serve.watch("grown") as socket, feeding("grown", log):
        wait_for(socket, "tw")
        with log.open("a") as file:
            file.write("o\n")
        wait_for(socket, "two")
        log.write_text("three, longer than before\nfour")
        wait_for(socket, "four")
        (tmp_path / "saved").write_text("three, longer than before\nfour five")
        (tmp_path / "saved").replace(log)
        wait_for(socket, "five")
        log.rename(tmp_path / "captions.1")
        log.write_text("six\n")
        wait_for(socket, "six")
    close(serve, "grown")
    assert texts(serve, "grown", 1) == ["one two three, longer than before four five six"]


@contextmanager
def streamtext(answer):
    """A local StreamText. `answer` takes the position, and gives a status and a body."""
    asked = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            assert (url.path, query["event"]) == ("/text-data.ashx", "Town Hall")
            status, body = answer(int(query["last"]))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())
            asked.put(int(query["last"]))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield ["--streamtext", "Town Hall", "--streamtext-url", url, "--interval=0.01"], lambda: asked.get(timeout=60)
        server.shutdown()


def test_streamtext_rides_out_failures_and_resumes(serve, feeding):
    responses = [json.loads(line) for line in (SAMPLES / "streamtext.jsonl").read_bytes().splitlines()]
    failures = [(404, "Event not found"), (404, "Event not found"), (500, ""), (200, "<html>")]

    def until(limit):
        def answer(last):
            if failures:
                return failures.pop(0)
            following = (found for found in responses if last < found["lastPosition"] <= limit)
            return 200, json.dumps(next(following, {"lastPosition": 0, "i": []}))

        return answer

    # It stops at the end of a turn, so that a slow restart cuts none in two.
    with streamtext(until(59)) as (options, asked), feeding("polled", *options) as errors:
        while asked() < 59:
            pass
    assert [error.count("trying again") for error in errors] == [0, 1, 1, 1, 0]
    with streamtext(until(153)) as (options, asked), feeding("polled", *options):
        assert asked() == 59
        while asked() < 153:
            pass
    close(serve, "polled")
    assert texts(serve, "polled", 6) == EXPECTED


def test_streamtext_follows_an_event_that_begins_again(serve, feeding):
    sessions = [(50, "Good%20evening."), (2, "%20Welcome%20back.")]

    def answer(last):
        position, keys = sessions[0]
        if last == 50 and len(sessions) > 1:
            del sessions[0]
        return 200, json.dumps({"lastPosition": position, "i": [{"d": keys}] if last == 0 else []})

    with streamtext(answer) as (options, asked), feeding("restarted", *options):
        while asked() != 2:
            pass
    close(serve, "restarted")
    assert texts(serve, "restarted", 1) == ["Good evening. Welcome back."]


def test_refusals(serve, hustings, refusal, tmp_path):
    hustings("replay", SAMPLES / "plain.txt", "--debate=taken", "--speed=0", "--data-dir", serve.data, check=True)
    command = "feed", "--data-dir", serve.data, "--debate"
    assert "already holds a transcript" in refusal(*command, "taken", input="Hello\n")
    assert "standard input: there are no captions in it" in refusal(*command, "unfed", input="\n")
    assert "No such file" in refusal(*command, "unfed", tmp_path / "missing")
    assert "http://HOST" in refusal(*command, "unfed", "--streamtext=e", "--streamtext-url=nowhere")
