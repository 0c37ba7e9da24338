"""The one-pass weights in ONNX Runtime, on the CPU."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import onnxruntime

from . import Setting
from .batching import States, Tokens, in_batches


class Onnx:
    def __init__(self, setting: Setting, int8: bool = False) -> None:
        folder = setting.cache / "peers" / setting.gguf.stem
        if not folder.exists():
            # In a process of its own, so that torch is no part of this peer's memory.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                pool.submit(_export, folder).result()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = setting.threads, 3
        path = folder / ("int8.onnx" if int8 else "float32.onnx")
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def close(self) -> None:
        del self._session

    def run(self, inputs: Sequence[list[int]]) -> list[States]:
        return in_batches(inputs, self._encode)

    def _encode(self, tokens: Tokens, mask: Tokens) -> States:
        states: States = self._session.run(None, {"tokens": tokens, "mask": mask})[0]
        return states


def _export(folder: Path) -> None:
    from .onnx_export import export

    export(folder)
