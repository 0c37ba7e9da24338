"""llama.cpp's own server, with parallel slots."""

import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from ..schemas.errors import ServerError
from ..stream.processes import end_with_parent
from . import Setting, answer_limit

_SLOTS = 8
# Its defaults wait for 12 tokens that repeat and then draft 48, which tags break too often.
_NGRAMS = ["--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", "2", "--spec-ngram-simple-size-m", "4"]


class Server:
    def __init__(self, setting: Setting, ngrams: bool = False) -> None:
        options = {
            "--model": setting.gguf,
            "--threads": setting.threads,
            "--gpu-layers": setting.gpu_layers,
            "--parallel": _SLOTS,
            "--ctx-size": 2048 * _SLOTS,
            "--flash-attn": "on",
            "--cache-ram": 0,  # the benchmark sends each turn twice, and no real debate does
        }
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            socket, log = str(folder / "server.sock"), folder / "server.log"
            command = [str(setting.llama_server), "--host", socket, "--kv-unified", *(_NGRAMS if ngrams else ())]
            command += [str(word) for option in options.items() for word in option]
            output = stack.enter_context(log.open("wb"))
            server = subprocess.Popen(command, stdout=output, stderr=output, preexec_fn=end_with_parent)
            stack.enter_context(server)
            stack.callback(server.kill)
            transport = httpx.HTTPTransport(uds=socket)
            client = httpx.Client(transport=transport, base_url="http://localhost", timeout=None, trust_env=False)
            self._client = stack.enter_context(client)
            while not self._ready():
                if server.poll() is not None:
                    raise ServerError(f"llama-server did not start: {log.read_text(errors='replace').strip()[-200:]}")
                time.sleep(0.1)
            self._requests = stack.enter_context(ThreadPoolExecutor(_SLOTS))
            self._stack = stack.pop_all()

    def close(self) -> None:
        self._stack.close()

    def run(self, inputs: Sequence[list[int]]) -> list[str]:
        return list(self._requests.map(self._complete, inputs))

    def _ready(self) -> bool:
        with suppress(httpx.TransportError):
            return self._client.get("/health").is_success
        return False

    def _complete(self, prompt: list[int]) -> str:
        request = {"prompt": prompt, "n_predict": answer_limit(prompt), "samplers": ["top_k"], "top_k": 1}
        return str(self._client.post("/completion", json=request).raise_for_status().json()["content"])
