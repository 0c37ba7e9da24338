"""The second model of a pipeline, which reads the first one's tags and writes both layers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...analysis.corpus import LabelledTurn
from ...gguf.card import read_card
from ...gguf.hardware import Hardware
from ...gguf.jaet import Jaet, Piece
from ...gguf.llama import Model
from ...gguf.placement import placed
from ...schemas.spans import Annotation
from ...schemas.speech import Speech
from ..debates.editing import cut, tagged_text


class _SecondStage(Jaet):
    def __init__(self, model: Model, given: str) -> None:
        super().__init__(model, read_card(model), "constrained")
        self._given = given

    def pieces(self, turn: Speech) -> list[Piece]:
        assert isinstance(turn, LabelledTurn)

        def shown(piece: Piece) -> str:
            part = cut(turn, piece.start, piece.start + len(piece.text))
            return tagged_text(part.model_copy(update={"text": piece.text}), [self._given])

        return [replace(piece, shown=shown(piece)) for piece in super().pieces(turn)]


def second_stage(model: Path, given: str, turns: Sequence[LabelledTurn], hardware: Hardware) -> list[Annotation]:
    """`turns` have the first model's spans in the layer `given`."""
    with placed(model, hardware, lambda loaded: _SecondStage(loaded, given)) as tagger:
        return list(tagger.tag(turns))
