"""Our engines and their peers. Each runs in a process of its own, so that its memory and its threads are its own."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from typing import Any

import psutil

from ...gguf.hardware import Hardware
from ...gguf.shipped import Engine
from ...peers import Setting
from ...schemas.errors import ModelError
from ...stream.processes import end_with_parent
from .memory import peak_megabytes


@dataclass(frozen=True)
class Contender:
    name: str
    engine: Engine
    # A class in `peers`, as module.Class. Our engines have none.
    peer: str | None = None
    options: dict[str, bool] = field(default_factory=dict)
    # Whether it gains from being given many turns at once.
    batches: bool = True
    packages: tuple[str, ...] = ()

    def lacks(self, setting: Setting) -> str | None:
        """What to install, if it cannot run here."""
        if self.peer == "server.Server" and not setting.llama_server:
            return "put llama-server on the path (conda-forge has it, in llama.cpp), or give --llama-server"
        return None if all(map(find_spec, self.packages)) else "install the bench extra: make install EXTRAS=bench"


_TORCH = ("torch", "transformers", "peft")
_ONNX = (*_TORCH, "onnx", "onnxruntime")
STOCK = Contender("llama-cpp-python", "jaet", "stock.Stock", batches=False)
CONTENDERS = (
    Contender("hustings one-pass", "one-pass"),
    Contender("transformers", "one-pass", "in_transformers.Transformers", packages=_TORCH),
    Contender("ONNX Runtime", "one-pass", "in_onnx.Onnx", packages=_ONNX),
    Contender("ONNX Runtime, int8", "one-pass", "in_onnx.Onnx", {"int8": True}, packages=_ONNX),
    Contender("hustings jaet", "jaet"),
    STOCK,
    Contender("llama-cpp-python, lookup", "jaet", "stock.Stock", {"lookup": True}, batches=False),
    Contender("llama-server", "jaet", "server.Server"),
    Contender("llama-server, n-grams", "jaet", "server.Server", {"ngrams": True}),
)


class Running:
    def __init__(self, name: str, pool: ProcessPoolExecutor) -> None:
        self._name, self._pool = name, pool

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return self._pool.submit(function, *arguments).result()
        except BrokenProcessPool:
            raise ModelError(f"{self._name} crashed") from None

    def timed(self, inputs: Sequence[Any]) -> tuple[list[Any], float]:
        """Our engines take turns, and the peers take tokens. Passing them between processes is not timed."""
        outputs, seconds = self.call(_timed, inputs)
        return outputs, seconds

    def peak_megabytes(self) -> float:
        return peak_megabytes(psutil.Process(self.call(os.getpid)))


@contextmanager
def running(contender: Contender, setting: Setting) -> Iterator[Running]:
    with ProcessPoolExecutor(1, get_context("spawn"), end_with_parent) as pool:
        process = Running(contender.name, pool)
        process.call(_start, contender, setting)
        try:
            yield process
        finally:
            process.call(_stop)


# The rest runs in the contender's process.
_stack = ExitStack()
_run: Callable[[Sequence[Any]], Any]


def _start(contender: Contender, setting: Setting) -> None:
    global _run
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops each contender in turn
    if contender.peer:
        os.environ.pop("GOMP_SPINCOUNT", None)  # our setting, which a peer would not have
        module, name = contender.peer.split(".")
        peer = getattr(import_module(f"...peers.{module}", __package__), name)(setting, **contender.options)
        _run = _stack.enter_context(closing(peer)).run
    else:
        from ...gguf.engines import open_engine
        from ...schemas.sentences import keep_torch_out, sentence_starts

        keep_torch_out()
        if contender.engine == "jaet":
            sentence_starts("Loading spaCy is start-up, which is timed for no contender.")
        hardware = Hardware(setting.threads, setting.gpu_layers)
        _run = _stack.enter_context(open_engine(setting.gguf, hardware=hardware)).tag


def _timed(inputs: Sequence[Any]) -> tuple[list[Any], float]:
    began = time.perf_counter()
    outputs = list(_run(inputs))
    return outputs, time.perf_counter() - began


def _stop() -> None:
    _stack.close()
