"""Every raw call into llama.cpp.

The low-level API is used throughout: `Llama.embed` returns wrong token states for all but the first
sequence of a batch, and `Llama` cannot decode sequences in parallel.
"""

import os

# Read as the library loads. By default its threads spin for milliseconds at every step, so that one busy process on the
# same cores can make a call thirty times slower. A short spin costs nothing on an idle machine.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

from .contexts import Decoder, Encoder, Run
from .library import Floats, NoRoomError, built_for_cuda, fastest_four_bits, gpus, quantize
from .model import Model
from .output_layer import Logits, OutputLayer

__all__ = [
    "Decoder",
    "Encoder",
    "Floats",
    "Logits",
    "Model",
    "NoRoomError",
    "OutputLayer",
    "Run",
    "built_for_cuda",
    "fastest_four_bits",
    "gpus",
    "quantize",
]
