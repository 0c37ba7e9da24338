"""A running process's memory."""

import re
from pathlib import Path

import psutil


def peak_megabytes(process: psutil.Process) -> float:
    """With its children. Only Linux keeps the peak; elsewhere this is the present size."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        status = Path(f"/proc/{each.pid}/status")
        peak = status.exists() and re.search(r"VmHWM:\s*(\d+) kB", status.read_text())
        total += 1024 * int(peak[1]) if peak else each.memory_info().rss
    return total / 1e6
