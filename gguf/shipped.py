"""The models that come with Hustings: an adapter in the package, on a base model from Hugging Face."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Engine = Literal["one-pass", "jaet"]
DEFAULT_ENGINE: Engine = "one-pass"


@dataclass(frozen=True)
class Shipped:
    engine: Engine
    base: str
    revision: str
    quantization: str
    prompt: str | None = None
    piece_characters: int = 1500

    @property
    def weights(self) -> Path:
        return Path(__file__).parent / "weights" / self.engine


SHIPPED: dict[Engine, Shipped] = {
    "one-pass": Shipped("one-pass", "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "Q4_0"),
    "jaet": Shipped(
        "jaet",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "Q8_0",
        prompt="### Instruction:\nTag the arguments and entities.\n\n### Input:\n{}\n\n### Response:\n",
    ),
}
