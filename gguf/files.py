"""Builds a shipped model's GGUF in the cache on first use."""

import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from ..schemas.errors import ModelError
from .llama import quantize
from .shipped import Published, Shipped

# Raise this when the converter writes something different, so that cached files are rebuilt.
_LAYOUT = 1


def model_file(shipped: Shipped | Published, cache: Path, report: Callable[[str], None] = lambda _: None) -> Path:
    """The file's name holds a checksum of all that goes into it, so new weights never meet an old file."""
    checksum = zlib.crc32(f"{_LAYOUT} {shipped}".encode())
    for weights in sorted(shipped.weights.iterdir()) if isinstance(shipped, Shipped) else ():
        checksum = zlib.crc32(weights.read_bytes(), checksum)
    path = cache / "models" / f"{shipped.name}-{checksum:08x}-{shipped.quantization}.gguf"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _build(shipped, path, report)
    return path


def _build(shipped: Shipped | Published, path: Path, report: Callable[[str], None]) -> None:
    # Slow to import, and needed only this once.
    from httpx import HTTPError
    from huggingface_hub import hf_hub_download

    from .convert import CHAT_SETTINGS, convert
    from .correction import MEANS, correct_biases

    report(f"First use of {shipped.name}: fetching {shipped.base} from huggingface.co")
    adapted = isinstance(shipped, Shipped)
    try:
        for name in ("config.json", "tokenizer.json", "model.safetensors", *(() if adapted else (CHAT_SETTINGS,))):
            base = Path(hf_hub_download(shipped.base, name, revision=shipped.revision)).parent
    except (OSError, HTTPError) as error:
        raise ModelError(f"could not fetch {shipped.base}; the first use needs huggingface.co: {error}") from error
    for abandoned in path.parent.glob(f"{path.stem}.*.partial"):  # by a build that was killed
        shutil.rmtree(abandoned)
    # Only a finished file gets the name that is loaded.
    with TemporaryDirectory(".partial", f"{path.stem}.", path.parent) as scratch:
        merged, quantized = Path(scratch, "merged.gguf"), Path(scratch, "quantized.gguf")
        report("Merging the adapter" if adapted else "Converting to GGUF")
        convert(shipped, base, merged)
        report(f"Quantizing to {shipped.quantization}")
        quantize(merged, quantized, shipped.quantization)
        if isinstance(shipped, Shipped) and (shipped.weights / MEANS).exists():
            correct_biases(merged, quantized, shipped.weights / MEANS)
        quantized.replace(path)
