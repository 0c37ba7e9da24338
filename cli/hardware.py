"""The options that say how much of the machine a model may use."""

import argparse
import math
from collections.abc import Callable

from ..gguf.hardware import Hardware
from .terminal import say


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def add_hardware_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("hardware")
    group.add_argument("--threads", type=positive, metavar="N", help="default: one a physical core")
    group.add_argument("--gpu-layers", type=count, metavar="N", help="default: all that fit; 0 keeps to the CPU")


def chosen_hardware(options: argparse.Namespace, report: Callable[[str], None] = say) -> Hardware:
    return Hardware(options.threads, options.gpu_layers, report)


def hardware_arguments(options: argparse.Namespace) -> list[str]:
    """The same choice, as arguments for another command."""
    given = {"threads": options.threads, "gpu-layers": options.gpu_layers}
    return [f"--{name}={value}" for name, value in given.items() if value is not None]
