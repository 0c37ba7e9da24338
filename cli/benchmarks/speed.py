"""Words a second for each engine, beside stock llama-cpp-python on the same file."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass

from ...gguf.engines import open_engine
from ...gguf.jaet import Jaet
from ...gguf.stock import Stock
from ...schemas.sentences import sentence_starts
from ...schemas.speech import Speech
from ..engine import shipped_file

_ROUNDS = 2


@dataclass(frozen=True)
class Speed:
    name: str
    model: str
    words_per_second: float
    times_stock: float


def measure_speed(turns: Sequence[Speech], threads: int) -> list[Speed]:
    """The contenders take each share of the turns one after the other, so that a slow spell falls on all of them."""
    with ExitStack() as stack:
        one_pass = stack.enter_context(closing(open_engine(shipped_file("one-pass"), threads=threads)))
        jaet = stack.enter_context(closing(open_engine(shipped_file("jaet"), threads=threads)))
        assert isinstance(jaet, Jaet)
        stock = stack.enter_context(closing(Stock(shipped_file("jaet"), jaet, threads)))
        contenders = {"one-pass": one_pass, "jaet": jaet, stock.name: stock}
        sentence_starts("Loading spaCy is no part of either side's speed.")
        for tagger in contenders.values():
            list(tagger.tag([Speech(speaker="CHAIR", text="Good evening.")]))
        seconds = dict.fromkeys(contenders, 0.0)
        for share in range(_ROUNDS):
            for name, tagger in contenders.items():
                began = time.perf_counter()
                list(tagger.tag(turns[share::_ROUNDS]))
                seconds[name] += time.perf_counter() - began
    words = sum(len(turn.text.split()) for turn in turns)
    return [
        Speed(name, (one_pass if name == "one-pass" else jaet).name, words / spent, seconds[stock.name] / spent)
        for name, spent in seconds.items()
    ]
