"""No GPU is needed: the fallback is tested on a stand-in with so much memory, and the advice on a real CPU build."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from hustings.gguf import placement
from hustings.gguf.hardware import Hardware
from hustings.gguf.llama import NoRoomError, gpus
from hustings.schemas.errors import ModelError


@pytest.fixture
def gpu(monkeypatch):
    """A layer's weights take one unit of its memory, and the layer's buffers another."""
    card = SimpleNamespace(free=0, open=0)

    class Model:
        def __init__(self, path, threads, layers):
            self.gpu_layers = min(32 if layers is None else layers, 32)
            self.device = f"GPU ({self.gpu_layers})"
            if self.gpu_layers > card.free:
                raise NoRoomError("weights")
            card.open += 1

        def close(self):
            card.open -= 1

    def start(model):
        if 2 * model.gpu_layers > card.free:
            raise NoRoomError("buffers")
        return SimpleNamespace(layers=model.gpu_layers, close=lambda: None)

    monkeypatch.setattr(placement, "Model", Model)
    monkeypatch.setattr(placement, "gpus", lambda: ["Card"])
    card.start = start
    return card


@pytest.mark.parametrize(
    ("free", "asked", "layers", "notices"),
    [(64, None, 32, 0), (64, 8, 8, 0), (50, None, 24, 1), (20, None, 9, 1), (20, 16, 9, 1), (1, None, 0, 1)],
)
def test_as_many_layers_as_fit(gpu, free, asked, layers, notices):
    gpu.free, said = free, []
    with placement.placed(Path("m.gguf"), Hardware(gpu_layers=asked, report=said.append), gpu.start) as started:
        assert (started.layers, len(said), gpu.open) == (layers, notices, 1)
    assert gpu.open == 0


@pytest.mark.parametrize("error", [NoRoomError("no memory anywhere"), ModelError("a bad file")])
def test_an_error_that_fewer_layers_cannot_mend_is_raised(gpu, error):
    def start(model):
        raise error

    gpu.free = 64
    with pytest.raises(ModelError, match=str(error)), placement.placed(Path("m.gguf"), Hardware(), start):
        pass
    assert gpu.open == 0


@pytest.mark.skipif(bool(gpus()), reason="the GPU is in use")
def test_an_unused_gpu_gets_one_line(hustings, tmp_path):
    tool = tmp_path / "nvidia-smi"
    tool.write_text("#!/bin/sh\necho NVIDIA L4\n")
    tool.chmod(0o755)
    found = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "CUDA_VISIBLE_DEVICES": "0"}
    hustings("model", "one-pass")

    def said(*options, **environment):
        result = hustings("annotate", "-", *options, input="CHAIR: Yes.", env=found | environment)
        assert result.returncode == 0
        return result.stderr.splitlines()

    (line,) = said()
    assert line.startswith("The NVIDIA L4 is unused")
    assert said("--gpu-layers=0") == said(CUDA_VISIBLE_DEVICES="") == []
