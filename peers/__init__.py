"""What the benchmark measures us against: other programs that run the same weights, each tuned as its docs advise.

A peer is given our tokens and is timed without our reading of its output, so the comparison leans its way.
Its `run` gives, for each list of tokens, a decoder's answer or an encoder's states.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setting:
    gguf: Path
    threads: int
    gpu_layers: int
    # For files that a peer makes from the weights.
    cache: Path
    llama_server: str | None


def answer_limit(prompt: list[int]) -> int:
    """In tokens. An answer that falls into a loop must not flatter us."""
    return 2 * len(prompt) + 20
