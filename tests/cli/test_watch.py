import argparse
import asyncio
import json
import os
import pty
import re
import signal
import socket
import subprocess
import sys
import termios
from contextlib import contextmanager

import pytest

from hustings.cli import watch
from hustings.schemas.errors import ServerError
from hustings.schemas.messages import OpenTurns, TaggedTurn
from hustings.schemas.spans import Span
from hustings.stream.broker import topics
from hustings.stream.broker.store import connect

SPEECH = "We must raise police pay, because Chief Moreno told the City Council in April that officers are leaving."


@pytest.fixture
def say(hustings):
    def send(serve, debate, *texts):
        turns = zip(("VOSS", "ADEYEMI"), texts, strict=False)
        lines = "".join(json.dumps({"speaker": speaker, "text": text}) + "\n" for speaker, text in turns)
        hustings("replay", "-", "--speed=0", f"--debate={debate}", f"--data-dir={serve.data}", input=lines, check=True)

    return send


@pytest.fixture
def watching(executable):
    @contextmanager
    def start(*arguments, env=None, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        unset = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONUNBUFFERED")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        options = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr, "encoding": "utf-8"}
        with subprocess.Popen([executable, "watch", *arguments], env=inherited | (env or {}), **options) as process:
            try:
                yield process
            finally:
                process.terminate()

    return start


def publish(serve, topic, message, key=""):
    async def send():
        async with connect(serve.broker) as store:
            await store.register(message.debate, "producer")
            await store.publish(topic, message, message.debate + key)

    asyncio.run(send())


def tagged(debate, number, text=SPEECH):
    spans = {"arguments": [Span(start=0, end=46, label="claim")], "entities": [Span(start=34, end=46, label="person")]}
    return TaggedTurn(debate=debate, turn=number, speaker="VOSS", text=text, start=61, model="", **spans)


def test_a_pipe_gets_each_turn_with_its_tags_as_it_is_tagged(serve, watching, say, hustings):
    with watching("watch-pipe", f"--data-dir={serve.data}") as process:
        assert process.stderr.readline() == "Waiting for watch-pipe, which has not begun.\n"
        say(serve, "watch-pipe", f"👏🏽 {SPEECH}")
        line = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "")
        assert process.returncode == 130
    assert re.search(r"<(claim|premise)>[^/]*<person>", line)
    assert line == "[#0] " + hustings("annotate", "-", "--format=inline", input=f"VOSS: 👏🏽 {SPEECH}").stdout


def test_with_no_id_it_moves_to_each_newer_debate(serve, watching):
    publish(serve, topics.EVENTS, tagged("watch-older", 0), "/0")
    with watching(f"--port={serve.url.rpartition(':')[2]}") as process:
        assert process.stdout.readline().startswith("[#0 1:01] VOSS: <claim>We must")
        publish(serve, topics.EVENTS, tagged("watch-newer", 0, SPEECH.upper()), "/0")
        assert "<person>CHIEF MORENO</person></claim>" in process.stdout.readline()
        assert [process.stderr.readline() for _ in "12"] == ["Watching watch-older.\n", "Watching watch-newer.\n"]


@pytest.mark.parametrize(
    ("env", "nested"),
    [
        ({}, "CLAIM[We must raise police pay, because Chief Moreno‹person›]"),
        ({"NO_COLOR": "1"}, "<claim>We must raise police pay, because <person>Chief Moreno</person></claim>"),
    ],
)
def test_a_terminal_gets_provisional_turns_that_fit_it_and_speech_stays_text(serve, watching, env, nested):
    debate, rows = f"watch-terminal-{len(env)}", 12
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (rows, 100))

    def read_until(words):
        output = b""
        while words.encode() not in output:
            output += os.read(ours, 2**16)
        return output.decode(errors="replace")

    def unstyled(output):
        return re.sub(r"\x1b\[[\d;]*m", "", output)

    publish(serve, topics.EVENTS, tagged(debate, 0, f"{SPEECH} [red]x[/red] :smile: \x1b]0;title\x07 first"), "/0")
    with watching(f"--url={serve.url}/?debate={debate}", env={"TERM": "xterm", **env}, stdout=theirs, stderr=theirs):
        output = read_until("first")
        assert nested in unstyled(output)
        assert "[red]x[/red] :smile: �]0;title�" in unstyled(output)
        assert ("\x1b[33m" in output) == (not env)

        long = tagged(debate, 1, f"{SPEECH} {'and on ' * 600}latest")
        publish(serve, topics.INTERIM, OpenTurns(debate=debate, first=1, turns=(long,)))
        frame = unstyled(read_until("latest")).rpartition("\x1b[2K")[2]
        assert "VOSS  #1 1:01  provisional" in frame
        assert frame.count("\n") < rows

        publish(serve, topics.EVENTS, tagged(debate, 1, f"{long.text} ended"), "/1")
        assert nested in unstyled(read_until("ended"))
    assert "provisional" not in read_until("\x1b[?25h")  # the cursor is back
    os.close(ours)
    os.close(theirs)


def test_it_waits_for_a_debate_and_outlasts_a_restart_without_duplicates(new_serve, watching, say, refusal):
    token = {"HUSTINGS_TOKEN": "a token for this test & no other"}
    serve = new_serve(env=token)
    serve.start()
    try:
        assert "set HUSTINGS_TOKEN" in refusal("watch", f"--data-dir={serve.data}")
        with watching(f"--data-dir={serve.data}", env=token) as process:
            assert process.stderr.readline().startswith("Waiting for the first debate")
            say(serve, "restarted", "Good evening.", SPEECH)
            lines = [process.stdout.readline() for _ in range(2)]
            serve.__exit__()
            serve.start()
            publish(serve, topics.EVENTS, tagged("restarted", 2), "/2")
            lines.append(process.stdout.readline())
            notes = [process.stderr.readline() for _ in range(3)]
    finally:
        serve.__exit__()
    assert [line[:3] for line in lines] == ["[#0", "[#1", "[#2"]
    assert notes == ["Watching restarted.\n", "Lost the server; reconnecting.\n", "Reconnected.\n"]


def test_what_cannot_be_watched_gets_one_line(refusal, serve, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "cannot reach a server" in refusal("watch", f"--port={deaf.getsockname()[1]}")
    assert "no serve is using" in refusal("watch", f"--data-dir={tmp_path}")
    assert "a debate id is" in refusal("watch", "a/b", f"--data-dir={serve.data}")
    assert "is not `hustings serve`" in refusal("watch", f"--url={serve.url}/elsewhere")
    for url in ("nonsense", "http://", "http://127.0.0.1:port"):
        assert "http://HOST:PORT" in refusal("watch", f"--url={url}")


def test_the_default_port_is_chosen_only_when_nothing_was_specified(monkeypatch, tmp_path):
    monkeypatch.setattr("hustings.cli.folders.user_data_path", lambda _: tmp_path)
    parser = argparse.ArgumentParser()
    watch.configure(parser)
    assert watch.finder(parser.parse_args([]), None, None)().url == f"http://127.0.0.1:{watch.DEFAULT_PORT}"
    with pytest.raises(ServerError):
        watch.finder(parser.parse_args([f"--data-dir={tmp_path}"]), None, None)


def test_it_loads_no_model_library():
    code = "import sys, hustings.cli.watch; sys.exit('llama_cpp' in sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
