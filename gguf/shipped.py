"""The models that come with Hustings: a base model from Hugging Face, with an adapter from the package or as it is."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Engine = Literal["one-pass", "jaet"]
DEFAULT_ENGINE: Engine = "one-pass"
# In a folder of weights: the adapter, and the calibration of its confidence.
ADAPTER, ADAPTER_SETTINGS, SCALES = "adapter_model.safetensors", "adapter_config.json", "confidence.json"
# Beside a base model.
CHAT_SETTINGS = "tokenizer_config.json"
# Beside a one-pass adapter: its heads, and what quantizing needs to know of the inputs of each layer.
HEAD, MOMENTS = "head.safetensors", "input_moments.safetensors"


@dataclass(frozen=True)
class Shipped:
    engine: Engine
    # A name on huggingface.co, or a folder's absolute path.
    base: str
    revision: str
    # Q4 is whichever type of four bits is the faster on this processor.
    quantization: str
    prompt: str | None = None
    piece_characters: int = 1500
    # In place of the package's own.
    trained: Path | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return self.engine

    @property
    def weights(self) -> Path:
        return self.trained or Path(__file__).parent / "weights" / self.engine


SHIPPED: dict[Engine, Shipped] = {
    "one-pass": Shipped("one-pass", "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "Q4"),
    "jaet": Shipped(
        "jaet",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "Q8_0",
        prompt="### Instruction:\nTag the arguments and entities.\n\n### Input:\n{}\n\n### Response:\n",
    ),
}


@dataclass(frozen=True)
class Published:
    """A model used as its makers published it."""

    base: str
    revision: str
    quantization: str

    @property
    def name(self) -> str:
        return self.base.rpartition("/")[2]


EMBEDDER = Published("intfloat/e5-base-v2", "f52bf8ec8c7124536f0efb74aca902b2995e5bcd", "Q4_K_M")
CHAT_MODELS = {
    "smollm2-135m": Published(SHIPPED["jaet"].base, SHIPPED["jaet"].revision, "Q8_0"),
    "smollm2-360m": Published(
        "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951", "Q8_0"
    ),
}
