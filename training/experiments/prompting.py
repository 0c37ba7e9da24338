"""Prompts for a model that has not been trained to tag."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from ...analysis.corpus import LabelledTurn
from ...gguf.chat import ChatTemplate
from ...gguf.jaet import UNNAMED, tagged_speaker
from ...gguf.llama import Model
from ...schemas.spans import LAYERS
from ..debates.editing import tagged_text
from ..debates.paper import INSTRUCTION

_IDEAL_WORDS, _POOL = 40, 200


def prompt(model: Path, train: Sequence[LabelledTurn], shots: int, seed: int) -> str:
    """In the model's own chat template. The examples are short turns that have both layers."""
    fit = (turn for turn in train if turn.arguments_complete and turn.arguments and turn.entities)
    pool = sorted(
        (turn for turn in fit if "{}" not in turn.text), key=lambda t: abs(len(t.text.split()) - _IDEAL_WORDS)
    )
    examples = [
        f"Turn: {turn.speaker or UNNAMED}: {turn.text}\n"
        f"Tagged: {tagged_speaker(turn.speaker or UNNAMED)} {tagged_text(turn, LAYERS)}"
        for turn in Random(seed).sample(pool[:_POOL], min(shots, len(pool)))
    ]
    with closing(Model(model, gpu_layers=0)) as loaded:
        return ChatTemplate(loaded, thinking=False).text("\n\n".join([INSTRUCTION, *examples, "Turn: {}\nTagged:"]))
