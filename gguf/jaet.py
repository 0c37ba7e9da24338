"""The jaet engine: a decoder writes each turn again with inline tags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import tee

from ..schemas.edges import Edges
from ..schemas.errors import ModelError
from ..schemas.repair import repair
from ..schemas.sentences import pieces
from ..schemas.settling import settle
from ..schemas.spans import Annotation, Repair, Span
from ..schemas.speech import Speech
from .answers import ConstrainedAnswer, FreeAnswer
from .card import Card
from .casing import readable_case
from .constraint import Constraint
from .decoding import Job, Writer
from .doubt import Writing
from .llama import Model
from .tagger import Decoding, Prepared
from .vocabulary import Vocabulary

# Tokens for a piece and its answer. A list of names can take three times as many with its tags as without.
_ROOM = 2048
_ANSWER_GROWTH, _SPARE = 3, 48
UNNAMED = "SPEAKER 1"
_LONGEST_NAME = 60
# In words. The longest of the train split's 19,000 entities has eight.
_LONGEST_ENTITY = 12
_CLAUSE = re.compile(r"(?:i|we|you|he|she|it|they|there|this|that)(?:['’]\w+)?(?: \S+){2}", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    """Part of a turn as the model sees it: `lead` names the speaker, and `text` stands at `start` in the turn."""

    lead: str
    text: str
    start: int
    # What the prompt has in place of `text`, if anything: in a pipeline, the same with the first model's tags.
    shown: str = ""

    @property
    def source(self) -> str:
        return self.lead + self.text


class Jaet:
    def __init__(self, model: Model, card: Card, decoding: Decoding) -> None:
        if card.prompt is None:
            raise ModelError(f"{model.path} carries no prompt: give the one it was trained with, as --prompt FILE")
        self.name, self.device = model.path.stem, model.device
        self._model, self._card, self._free = model, card, decoding == "free"
        self._before, _, self._after = card.prompt.partition("{}")
        spellings = [model.spell(token) for token in range(model.vocabulary_size)]
        special = (model.spell(token, special=True) for token, spelling in enumerate(spellings) if not spelling)
        self._vocabulary = Vocabulary(spellings, special)
        instruction = len(self.prompt(""))
        self._length = min(instruction + _ROOM, model.longest_sequence)
        self._piece_tokens = (self._length - instruction) // (1 + _ANSWER_GROWTH)
        if self._piece_tokens < 64:
            raise ModelError(f"a prompt of {instruction} tokens leaves {model.path} no room for a turn")
        self._writer = Writer(model, self._length, decoding)

    def close(self) -> None:
        self._writer.close()

    def tag(self, turns: Sequence[Speech]) -> Iterator[Annotation]:
        cut, ahead = tee(self.pieces(turn) for turn in turns)
        answers = self._writer.complete(self._job(piece) for parts in ahead for piece in parts)
        for turn, parts in zip(turns, cut, strict=True):
            yield self._card.confidence.of(read_answers(turn.text, parts, [next(answers) for _ in parts]))

    def prepare(self, turn: Speech) -> Prepared:
        parts = self.pieces(turn)
        return Prepared([self.prompt(piece.source) for piece in parts], partial(read_answers, turn.text, parts))

    def pieces(self, turn: Speech) -> list[Piece]:
        name = self._vocabulary.copyable(" ".join(turn.speaker.split())[:_LONGEST_NAME].strip())
        if not name or len(self._model.tokenize(name.encode())) > self._piece_tokens // 4:
            name = UNNAMED
        text = self._vocabulary.copyable(readable_case(turn.text))
        return list(self._cut(f"{name}: ", text, 0, self._card.piece_characters))

    def _cut(self, lead: str, text: str, offset: int, limit: int) -> Iterator[Piece]:
        """Other scripts take many tokens a character, so a piece that is short enough may still need cutting."""
        for start, end in pieces(text, limit):
            part = text[start:end]
            piece = Piece(lead, part.strip(), offset + end - len(part.lstrip()))
            if len(self._model.tokenize(piece.source.encode())) > self._piece_tokens:
                yield from self._cut(lead, piece.text, piece.start, 2 * len(piece.text) // 3)
            elif piece.text:
                yield piece

    def prompt(self, source: str) -> list[int]:
        return self._model.tokenize((self._before + source + self._after).encode(), as_prompt=True)

    def _job(self, piece: Piece) -> Job:
        prompt = self.prompt(piece.lead + (piece.shown or piece.text))
        if self._free:
            # A free answer can go round in circles. This leaves it room to quote its input first.
            longest = (1 + _ANSWER_GROWTH) * len(self._model.tokenize(piece.source.encode())) + _SPARE
            return Job(prompt, FreeAnswer(self._model), min(len(prompt) + longest, self._length))
        constraint = Constraint(piece.source, self._card.arguments, self._card.entities)
        opening = tagged_speaker(piece.lead.removesuffix(": "))
        answer = ConstrainedAnswer(constraint, self._vocabulary, self._model.tokenize, opening.encode())
        return Job(prompt, answer, self._length)


def tagged_speaker(name: str) -> str:
    """How an answer begins."""
    return f"<person>{name}</person>:"


def read_answers(text: str, parts: Sequence[Piece], answers: Iterable[Writing | str]) -> Annotation:
    """Validates and repairs each piece's answer, and places its spans in the turn. A bare text gives no confidence."""
    arguments: list[Span] = []
    entities: list[Span] = []
    repairs: list[Repair] = []
    for piece, answer in zip(parts, answers, strict=True):
        tagged = answer if isinstance(answer, str) else answer.text.decode(errors="replace")
        found, lead = repair(piece.source, tagged), len(piece.lead)
        shift = piece.start - lead
        for layer, spans in ((arguments, found.arguments), (entities, found.entities)):
            rated = spans if isinstance(answer, str) else answer.rated(spans)
            layer += (s.model_copy(update={"start": max(s.start, lead)}).moved(shift) for s in rated if s.end > lead)
        repairs += (change.model_copy(update={"at": max(change.at, lead) + shift}) for change in found.repairs)
    named = tuple(reined_in(text, entities))
    return settle(text, Annotation(arguments=tuple(arguments), entities=named, repairs=tuple(repairs)))


def reined_in(text: str, entities: Sequence[Span]) -> Iterator[Span]:
    """The constraint closes an entity that the model forgot to close, but far too late. It ends where its name does.

    Where the model forgot to close an argument, the next one's tag can only come out as an entity's. That is dropped.
    """
    for span in (span for span in entities if not _CLAUSE.match(text, span.start, span.end)):
        if len(text[span.start : span.end].split()) <= _LONGEST_ENTITY:
            yield span
        elif (end := Edges(text, []).end(span.label, span.start, span.end)) > span.start:
            yield span.model_copy(update={"end": end})
