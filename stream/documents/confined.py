"""Reads a PDF or Word file in a process of its own, with limits on its time and memory.

Both are compressed, so a small file can unpack into gigabytes. PDFium is also not safe to call from two threads.
"""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import astuple
from typing import Literal

from ...schemas.errors import InputError
from . import limits, pdf, word
from .blocks import Line

MAX_SECONDS = 60
MAX_MEMORY_BYTES = 1_000_000_000


def read(kind: Literal["PDF", "Word"], data: bytes) -> list[Line]:
    command = [sys.executable, "-P", "-m", __name__, kind]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"reading it takes more than the limit of {MAX_SECONDS} seconds") from None
    if child.returncode:
        raise InputError(f"a {kind} file that is damaged, or takes over {MAX_MEMORY_BYTES // 10**9} GB to unpack")
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise InputError(answer)
    return [Line(*fields) for fields in answer]


def _answer(kind: str) -> object:
    import resource

    # macOS refuses this limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        data = sys.stdin.buffer.read()
        lines = pdf.read(data) if kind == "PDF" else list(word.read(data))
        limits.check(sum(len(line.text) for line in lines), limits.MAX_CHARACTERS, "characters")
    except InputError as error:
        return str(error)
    return [astuple(line) for line in lines]


if __name__ == "__main__":
    print(json.dumps(_answer(sys.argv[1])))
