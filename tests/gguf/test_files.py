"""A model's first use, cut short."""

import json
import os
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from hustings.gguf.files import base_folder
from hustings.gguf.shipped import SHIPPED

MODEL = SHIPPED["jaet"]


def test_a_conversion_that_is_killed_is_never_loaded(executable, hustings, tmp_path):
    env = os.environ | {"HUSTINGS_CACHE": str(tmp_path)}
    with subprocess.Popen([executable, "model", "jaet"], env=env) as building:
        while not list(tmp_path.glob("models/*/quantized.gguf")):
            assert building.poll() is None
            time.sleep(0.01)
        building.kill()
    assert not list(tmp_path.glob("models/*.gguf"))
    built, usual = (Path(json.loads(hustings("model", "jaet", env=it).stdout)["path"]) for it in (env, None))
    assert built.read_bytes() == usual.read_bytes()
    assert not list(tmp_path.glob("models/*.partial"))


def test_a_download_that_is_killed_is_never_loaded(executable, hustings, tmp_path):
    folder, half_sent, over = base_folder(MODEL), threading.Event(), threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.file = folder / self.path.rpartition("/")[2]
            self.send_response(200)
            self.send_header("X-Repo-Commit", MODEL.revision)
            self.send_header("ETag", self.file.name)
            self.send_header("Content-Length", self.file.stat().st_size)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            with self.file.open("rb") as file:
                self.wfile.write(file.read(50 * 2**20))
            if self.file.suffix == ".safetensors":
                half_sent.set()
                over.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = os.environ | {"HUSTINGS_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub")}
        env["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        with subprocess.Popen([executable, "model", "jaet"], env=env) as fetching:
            reached = half_sent.wait(60)
            fetching.kill()
        over.set()
        hub.shutdown()
    assert reached and list(tmp_path.rglob("*.incomplete"))
    offline = hustings("model", "jaet", env=env | {"HF_HUB_OFFLINE": "1"})
    assert "could not fetch" in offline.stderr and not list(tmp_path.rglob("*.gguf"))
