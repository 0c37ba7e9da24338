"""The built package, outside the checkout and with no network. Its dependencies are those of the tests."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
from serving import Serve

from hustings.cli.folders import cache_folder
from hustings.gguf.files import model_file
from hustings.gguf.shipped import EMBEDDER

ROOT = Path(__file__).parents[2]
OFFLINE = """
import socket
resolve = socket.getaddrinfo
def loopback_only(host, *rest, **more):
    if host not in ("127.0.0.1", "localhost"):
        print("OFFLINE", host, flush=True, file=__import__("sys").stderr)
        raise socket.gaierror(host)
    return resolve(host, *rest, **more)
socket.getaddrinfo = loopback_only
"""


def test_a_wheel_serves_replays_and_has_every_file(serve, tmp_path, monkeypatch):
    """`serve` has made the first run, which fills the cache."""
    model_file(EMBEDDER, cache_folder())
    source, home = tmp_path / "source", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.egg-info", "tests"))
    folders = {path.name for path in source.iterdir() if list(path.glob("*.py"))} - {"scripts", "package"}
    files = {path.relative_to(source) for name in folders for path in (source / name).rglob("*") if path.is_file()}
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source], check=True)
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    subprocess.run([*pip, "--python", home / "bin/python", "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    assert [file for file in files if not (packages / "hustings" / file).exists()] == []
    # A folder that is named in this way has its own path files ignored, and so does not lead to the checkout.
    (packages / "dependencies.pth").write_text(f"{sysconfig.get_path('purelib')}\nimport offline\n")
    (packages / "offline.py").write_text(OFFLINE)

    monkeypatch.chdir(tmp_path)
    with Serve(command := str(home / "bin/hustings"), tmp_path / "data") as installed:
        replay = [command, "replay", "-", "--debate=wheel", "--speed=0", f"--data-dir={installed.data}"]
        subprocess.run(replay, input="VOSS: We must cut taxes in Ohio.", text=True, check=True)
        with installed.watch("wheel") as viewer:
            while '"kind":"policy"' not in viewer.recv(timeout=200):
                pass
        assert "Ohio" in httpx.get(f"{installed.url}/debates/wheel/export?format=html", timeout=60).text
        assert httpx.get(f"{installed.url}/static/main.js").status_code == 200
    assert not any("OFFLINE" in log.read_text() for log in [installed.log, *installed.data.glob("logs/*")])
