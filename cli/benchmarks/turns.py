"""The turns that a benchmark runs on."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from ...analysis.corpus import LabelledTurn, read_corpus
from ...schemas.errors import InputError
from ...schemas.spans import Annotation
from ...schemas.speech import Speech
from ...stream.readers.decoding import decode
from ...stream.readers.transcript import read

_SAMPLE = Path(__file__).parent.with_name("sample_debate.txt")
# Model-labelled, a line a turn.
_SAMPLE_LABELS = Path(__file__).with_name("sample_labels.jsonl")
_PLAIN_WORD = re.compile(r"\w[\w'’-]*[,.?!]?")


def read_turns(path: Path | None) -> Sequence[Speech]:
    """They have labels if they are the sample's, or a labelled corpus's."""
    if path:
        with suppress(InputError):
            return read_corpus(path)
    (transcript,) = read([decode(str(path or _SAMPLE), (path or _SAMPLE).read_bytes())])
    if path:
        return transcript.turns
    labels = map(Annotation.model_validate_json, _SAMPLE_LABELS.read_bytes().splitlines())
    return [LabelledTurn(**dict(turn), **dict(spans)) for turn, spans in zip(transcript.turns, labels, strict=True)]


def count_words(turns: Sequence[Speech]) -> int:
    return sum(len(turn.text.split()) for turn in turns)


def spread(turns: Sequence[Speech], words: int) -> Sequence[Speech]:
    """Turns from all through, with at most about that many words."""
    return turns[:: max(round(count_words(turns) / words), 1)]


def repeated(turns: Sequence[Speech], words: int) -> list[Speech]:
    """The turns, over again if need be, until they have that many words."""
    taken = []
    for turn in cycle(turns):
        taken.append(Speech(speaker=turn.speaker, text=turn.text))
        if (words := words - max(count_words([turn]), 1)) <= 0:
            break
    return taken


def plain_words(turn: Speech) -> list[str]:
    """Without the marks that the assembler reads as a speaker or a stage direction, so that each stays one word."""
    return _PLAIN_WORD.findall(turn.text)


def spoken_words(turns: Sequence[Speech]) -> list[tuple[str, str]]:
    """Each plain word, after its speaker."""
    return [(turn.speaker, word) for turn in turns for word in plain_words(turn)]
