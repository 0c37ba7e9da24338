"""What a GGUF file's metadata tells its engine."""

from base64 import b64decode, b64encode

import numpy as np
from pydantic import ValidationError

from ..schemas.errors import ModelError, explain
from ..schemas.spans import ARGUMENTS, ENTITIES, Frozen
from .confidence import Scales
from .llama import Floats, Model
from .shipped import Engine

# One JSON string, because llama.cpp hands out a model's strings but not its arrays, and refuses unknown tensors.
KEY = "hustings.card"


class Card(Frozen):
    engine: Engine
    arguments: tuple[str, ...] = ARGUMENTS
    entities: tuple[str, ...] = ENTITIES
    confidence: Scales = Scales()
    # jaet: the prompt, with {} for the turn, and the longest text that the model was trained on.
    prompt: str | None = None
    piece_characters: int = 4000
    # one-pass: base64 of little-endian float32 rows, one a BIO label, each the weights and then the bias.
    head: str = ""


def pack_head(weight: Floats, bias: Floats) -> str:
    return b64encode(np.column_stack([weight, bias]).astype("<f4").tobytes()).decode()


def unpack_head(card: Card, model: Model) -> tuple[Floats, Floats]:
    labels = 2 + 2 * len(card.arguments + card.entities)
    try:
        rows = np.frombuffer(b64decode(card.head), "<f4").reshape(labels, model.width + 1)
    except ValueError as error:
        raise ModelError(f"{model.path} has no head for {labels} labels in its {KEY} metadata") from error
    return np.ascontiguousarray(rows[:, :-1]), rows[:, -1]


def read_card(model: Model) -> Card:
    """A file with no card is someone's own fine-tuned decoder."""
    written = model.metadata(KEY)
    try:
        return Card.model_validate_json(written) if written else Card(engine="jaet")
    except ValidationError as error:
        raise ModelError(f"{model.path} has unusable {KEY} metadata: {explain(error)}") from error
