import os
import re
import signal
import socket
import subprocess
import time
from importlib.resources import files

import httpx
import psutil

from hustings.cli.demo import free_or_any


def test_the_demo_is_live_keeps_serving_and_leaves_nothing_behind(executable, tmp_path):
    said = re.findall(r"^[A-Z]+: .*", files("hustings.cli").joinpath("sample_debate.txt").read_text(), re.MULTILINE)
    command = [executable, "demo", "--port=0", "--speed=50"]
    env = os.environ | {"TMPDIR": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", env=env) as demo:
        try:
            viewer = demo.stdout.readline()
            assert viewer.startswith("Viewer: "), demo.stderr.read()
            assert "fiction" in demo.stdout.readline()
            turns = [(demo.stdout.readline(), time.monotonic()) for _ in said]
            assert viewer in [demo.stdout.readline() for _ in range(3)]

            server, debate = viewer.split()[1].split("/?debate=")
            assert [entry["debate"] for entry in httpx.get(f"{server}/debates").json()] == [debate]
            assert len(list(tmp_path.glob("hustings-demo-*"))) == 1
            children = psutil.Process(demo.pid).children(recursive=True)
        finally:
            demo.send_signal(signal.SIGINT)
        _, notes = demo.communicate(timeout=60)

    assert [re.sub(r"^\[.*?\] |</?\w+>", "", line).strip() for line, _ in turns] == said
    assert any(re.search(r"<claim>[^/]*<location>", line) for line, _ in turns)
    assert turns[-1][1] - turns[0][1] > 2, "the turns came all at once"
    assert demo.returncode == 0
    assert "Traceback" not in notes
    assert children
    assert not [child for child in children if child.is_running()]
    assert not list(tmp_path.glob("hustings*"))


def test_a_busy_port_gives_way_to_any_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert free_or_any("127.0.0.1", port) == 0
    assert free_or_any("127.0.0.1", port) == port
