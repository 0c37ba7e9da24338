"""Puts as much of a model on the GPU as it has room for."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from .hardware import Hardware
from .lanes import Closable
from .llama import Model, NoRoomError, built_for_cuda, gpus

# More than any model has. Where even the weights do not fit, their count of layers is unknown.
_MOST_LAYERS = 128


@contextmanager
def placed[Started: Closable](path: Path, hardware: Hardware, start: Callable[[Model], Started]) -> Iterator[Started]:
    """`start` makes the model's contexts, which need the GPU's memory too, and so are part of each try."""
    if hardware.gpu_layers != 0 and not gpus():
        _tell_of_unused_gpu(hardware.report)
    layers = hardware.gpu_layers
    while True:
        with ExitStack() as stack:
            tried = min(_MOST_LAYERS if layers is None else layers, _MOST_LAYERS) if gpus() else 0
            try:
                model = stack.enter_context(closing(Model(path, hardware.threads, layers)))
                tried = model.gpu_layers
                started = stack.enter_context(closing(start(model)))
            except NoRoomError:
                if not tried:
                    raise
                layers = 3 * tried // 4
                continue
            if layers != hardware.gpu_layers:
                hardware.report(f"The GPU has too little free memory for {path.stem}, which runs on the {model.device}")
            yield started
            return


@cache
def _tell_of_unused_gpu(report: Callable[[str], None]) -> None:
    """Once."""
    if advice := unused_gpu():
        report(advice)


def unused_gpu() -> str | None:
    """What to do about an NVIDIA GPU that llama.cpp cannot see, unless the user has hidden it."""
    tool, listed = shutil.which("nvidia-smi"), ""
    if tool and os.environ.get("CUDA_VISIBLE_DEVICES") not in ("", "-1"):
        with suppress(OSError, subprocess.SubprocessError):
            query = [tool, "--query-gpu=name", "--format=csv,noheader"]
            listed = subprocess.run(query, capture_output=True, text=True, timeout=5, check=True).stdout.strip()
    if not listed:
        return None
    fix = (
        "CUDA did not start. Check that the driver is as new as the toolkit, and CUDA_VISIBLE_DEVICES"
        if built_for_cuda()
        else "llama.cpp was built without CUDA. Install the CUDA toolkit and run `make install` again"
    )
    return f"The {listed.splitlines()[0]} is unused: {fix} (--gpu-layers 0 keeps to the CPU)"
