"""What each stage may be told. The defaults suit the learned chooser; `PAPER` holds LLM-Instruct's values."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    # `rule` is the paper's, and judges each paragraph alone; `structure` reads the document as a whole.
    types: Literal["structure", "rule"] = "structure"

    prototypes: Literal["full", "code"] = "full"
    retrieved: int = 1000
    examples: int = 3
    example_similarity: float = 0.70

    trained: bool = True
    closed_set: bool = True
    tag_threshold: float = 0.29
    most_tags: int = 8
    most_per_dimension: int = 4

    debate: bool = True
    debate_margin: float = 0.10

    window: int = 12
    similar: int = 12
    link_threshold: float = 0.23
    most_links: int = 5

    constrained: bool = True
    reasoning: int = 0
    retries: int = 3


LEARNED = Settings()
PAPER = Settings(
    types="rule",
    retrieved=40,
    tag_threshold=0.33,
    most_tags=5,
    most_per_dimension=2,
    window=1,
    similar=6,
    link_threshold=0.40,
    reasoning=256,
)
