"""A resolution as the models see it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ...gguf.llama import Floats
from ...schemas.errors import InputError
from ...schemas.resolutions import Paragraph, Resolution
from .cues import Cue
from .paragraph_types import cue_of
from .wording import Language, languages, split_label


class Embeds(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats: ...


@dataclass(frozen=True)
class Reading:
    """`texts` are in English where there is a translation, and have no numbering. `vectors` are their embeddings."""

    paragraphs: Sequence[Paragraph]
    cues: Sequence[Cue]
    texts: Sequence[str]
    vectors: Floats
    languages: Sequence[Language]


def embed(embedder: Embeds, texts: Sequence[str]) -> Floats:
    return embedder.embed([f"query: {text}" for text in texts])


def wording(paragraph: Paragraph) -> str:
    return split_label(paragraph.english or "")[1] or split_label(paragraph.text)[1]


def read(resolution: Resolution, embedder: Embeds, *, loose: bool = False) -> Reading:
    """`loose` paragraphs are unrelated, so that one says nothing of another's language."""
    paragraphs = resolution.paragraphs
    if twice := [number for number, count in Counter(each.number for each in paragraphs).items() if count > 1]:
        raise InputError(f"{resolution.name}: more than one paragraph has the number {twice[0]}")
    texts = [wording(paragraph) for paragraph in paragraphs]
    cues = [cue_of(paragraph) for paragraph in paragraphs]
    written_in = [languages([text])[0] for text in texts] if loose else languages(texts)
    return Reading(paragraphs, cues, texts, embed(embedder, texts), written_in)
