"""Builds llama.cpp with CUDA, checks that the GPU's tags agree with the CPU's, and runs the benchmark.

    .venv/bin/python scripts/check_cuda.py pack KIT    # with a network, on the Python version that the GPU's host has
    python3 scripts/check_cuda.py run KIT              # on that host, which needs nvcc and no network

`run` skips the build if it is done, so a short loan may take it in two goes.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "cli/sample_debate.txt"
LLAMA = "llama-cpp-python"
# The two devices round differently, so close calls may go either way. A broken kernel scores far lower.
LEAST_F1 = {"arguments": 0.9, "entities": 0.95}


def call(*command: object, **environment: str) -> str:
    words = list(map(str, command))
    return subprocess.run(words, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True).stdout


def pack(kit: Path) -> None:
    from hustings.cli.folders import cache_folder
    from hustings.gguf.files import model_file
    from hustings.gguf.shipped import SHIPPED

    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needs = [need for need in needs if not need.startswith(LLAMA)] + [
        "diskcache",
        "scikit-build-core",
        "cmake",
        "ninja",
    ]
    pip, pinned = [sys.executable, "-m", "pip"], ["--quiet", "--constraint", ROOT / "constraints.txt"]
    call(*pip, "wheel", *pinned, "--wheel-dir", kit / "packages", *needs)
    call(*pip, "wheel", *pinned, "--wheel-dir", kit / "packages", "--no-deps", ROOT)
    call(*pip, "download", *pinned, "--dest", kit / "packages", "--no-deps", "--no-binary", LLAMA, LLAMA)
    (kit / "models").mkdir(exist_ok=True)
    # The host's processor decides which of the two it takes.
    for model in (SHIPPED["jaet"], *(replace(SHIPPED["one-pass"], quantization=kind) for kind in ("Q4_0", "Q4_K"))):
        shutil.copy(model_file(model, cache_folder(), print), kit / "models")


def run(kit: Path, rehearsal: bool) -> bool:
    if not (kit / "venv/bin/hustings").exists():
        call(sys.executable, "-m", "venv", kit / "venv")
        cuda = "" if rehearsal else "-DGGML_CUDA=on -DCMAKE_CUDA_ARCHITECTURES=native"
        build = {"CMAKE_ARGS": f"-DLLAVA_BUILD=off {cuda}", "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
        offline = ["--no-index", "--no-cache-dir", "--find-links", kit / "packages"]
        call(kit / "venv/bin/pip", "install", "--quiet", *offline, "hustings", **build)

    def hustings(*arguments: object) -> str:
        return call(kit / "venv/bin/hustings", *arguments, HUSTINGS_CACHE=str(kit), HF_HUB_OFFLINE="1")

    passed = True
    for engine in ("one-pass", "jaet"):
        (kit / "cpu.jsonl").write_text(hustings("annotate", SAMPLE, "--engine", engine, "--gpu-layers=0"))
        for offload in ([], ["--gpu-layers=6"]):
            scores = json.loads(hustings("evaluate", kit / "cpu.jsonl", "--engine", engine, "--format=json", *offload))
            found = {layer: scores[layer]["typed"]["f1"] for layer in LEAST_F1}
            good = scores["device"].startswith("GPU") != rehearsal and all(found[x] >= LEAST_F1[x] for x in found)
            print("ok    " if good else "FAILED", f"{engine} on the {scores['device']}, F1 against the CPU:", found)
            passed &= good
    print(hustings("bench", "--only=speed", *["--words=60"] * rehearsal))
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["pack", "run"])
    parser.add_argument("kit", type=lambda text: Path(text).resolve(), metavar="KIT", help="a folder")
    parser.add_argument("--rehearse", action="store_true", help="run without CUDA, to check the kit before the loan")
    options = parser.parse_args()
    if options.step == "pack":
        pack(options.kit)
    elif not run(options.kit, options.rehearse):
        sys.exit(1)
