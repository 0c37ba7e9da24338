"""What a command that trains does first, and how it tells of its steps."""

import ctypes
import math
import platform
import time
from datetime import timedelta
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..schemas.errors import ModelError
from .terminal import say

if TYPE_CHECKING:
    from ..training.debates.loop import Progress

_SECONDS_A_LINE = 30
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def ready_to_train() -> None:
    if not all(map(find_spec, ("torch", "transformers", "peft", "bitsandbytes"))):
        raise ModelError("training needs the train extra: make install EXTRAS=train")
    # glibc gives large blocks back after every step, and clearing them again is slow.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, -1)


class Reporter:
    """Lines and not a bar, since a long run is watched through its log."""

    def __init__(self) -> None:
        self._since, self._losses = -math.inf, list[float]()

    def __call__(self, progress: Progress) -> None:
        self._losses.append(progress.loss)
        spent = time.monotonic() - self._since
        if spent > _SECONDS_A_LINE or progress.step == progress.steps:
            left = spent / len(self._losses) * (progress.steps - progress.step)
            forecast = f", {timedelta(seconds=round(left))} left" if 0 < left < math.inf else ""
            say(f"Step {progress.step} of {progress.steps}: loss {sum(self._losses) / len(self._losses):.3f}{forecast}")
            self._since, self._losses = time.monotonic(), []
