"""Builds a shipped model's GGUF in the cache on first use."""

import json
import shutil
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from ..schemas.errors import ModelError
from .llama import fastest_four_bits, quantize
from .shipped import CHAT_SETTINGS, MOMENTS, SHIPPED, Published, Shipped

# Raise this when the converter writes something different, so that cached files are rebuilt.
_LAYOUT = 2


def quantization(model: Shipped | Published) -> str:
    return fastest_four_bits() if model.quantization == "Q4" else model.quantization


def cached_path(shipped: Shipped | Published, cache: Path) -> Path:
    """The file's name holds a checksum of all that goes into it, so new weights never meet an old file."""
    shipped = replace(shipped, quantization=quantization(shipped))
    checksum = zlib.crc32(f"{_LAYOUT} {shipped}".encode())
    for weights in sorted(shipped.weights.iterdir()) if isinstance(shipped, Shipped) else ():
        checksum = zlib.crc32(weights.read_bytes(), checksum)
    return cache / "models" / f"{shipped.name}-{checksum:08x}-{shipped.quantization}.gguf"


def model_file(shipped: Shipped | Published, cache: Path, report: Callable[[str], None] = lambda _: None) -> Path:
    if not (path := cached_path(shipped, cache)).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                report(f"First use of {shipped.name}: fetching {shipped.base} from huggingface.co")
                build(shipped, path, report)
    return path


def base_folder(model: Shipped | Published) -> Path:
    """The base model's config, tokenizer and weights, fetched if they are not in the hub's cache."""
    if Path(model.base).is_absolute():
        return Path(model.base)
    # Slow to import, and needed only once.
    from httpx import HTTPError
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, HFValidationError

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(model.base, name, revision=model.revision))

    try:
        folder = fetch("config.json").parent
        fetch("tokenizer.json")
        if isinstance(model, Published) or model.base != SHIPPED[model.engine].base:
            fetch(CHAT_SETTINGS)
        try:
            fetch("model.safetensors")
        except EntryNotFoundError:  # a large model comes in parts
            for part in set(json.loads(fetch("model.safetensors.index.json").read_bytes())["weight_map"].values()):
                fetch(part)
    except (OSError, HTTPError, HFValidationError) as error:
        cause = " ".join(str(error).split())
        raise ModelError(f"could not fetch {model.base}; the first use needs huggingface.co: {cause}") from error
    return folder


def build(model: Shipped | Published, path: Path, report: Callable[[str], None]) -> None:
    from .calibration import quantize_calibrated
    from .conversion import convert

    base, kind = base_folder(model), quantization(model)
    for abandoned in path.parent.glob(f"{path.stem}.*.partial"):  # by a build that was killed
        shutil.rmtree(abandoned)
    # Only a finished file gets the name that is loaded.
    with TemporaryDirectory(".partial", f"{path.stem}.", path.parent) as scratch:
        merged, quantized = Path(scratch, "merged.gguf"), Path(scratch, "quantized.gguf")
        report("Merging the adapter" if isinstance(model, Shipped) else "Converting to GGUF")
        convert(model, base, merged)
        report(f"Quantizing to {kind}")
        if isinstance(model, Shipped) and model.engine == "one-pass":
            quantize_calibrated(merged, quantized, kind, model.weights / MOMENTS)
        else:
            quantize(merged, quantized, kind)
        quantized.replace(path)
