"""How much of the machine a model may use."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Hardware:
    """None is all there is. `report` is told of slow first steps, and when the GPU is used less than it could be."""

    threads: int | None = None
    gpu_layers: int | None = None
    report: Callable[[str], None] = lambda _: None


WHOLE_MACHINE = Hardware()


def default_threads() -> int:
    """llama.cpp slows down with more threads than the physical cores that this process may use."""
    import psutil

    process = psutil.Process()
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(process.cpu_affinity())) if hasattr(process, "cpu_affinity") else cores
