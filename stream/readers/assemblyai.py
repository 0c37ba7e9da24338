"""AssemblyAI's transcript. Its times are milliseconds."""

from collections.abc import Iterator

from pydantic import ConfigDict

from ...schemas.spans import Frozen
from .fragments import Fragment, single_spaced
from .source import Source


class _Word(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    start: float
    end: float
    speaker: str | None = None


class _Utterance(_Word):
    words: tuple[_Word, ...] | None = None


class _Transcript(Frozen):
    status: str = "completed"
    error: str | None = None
    text: str | None = None
    words: tuple[_Word, ...] | None = None
    utterances: tuple[_Utterance, ...] | None = None
    # What the endpoints of the same names return.
    paragraphs: tuple[_Utterance, ...] | None = None
    sentences: tuple[_Utterance, ...] | None = None


def recognises(source: Source) -> bool:
    keys = source.head.keys()
    if keys & {"audio_url", "acoustic_model", "audio_duration"}:
        return bool(keys & {"words", "utterances", "paragraphs", "sentences", "status"})
    words = source.head.get("words")
    first = words[0] if isinstance(words, list) and words else None
    return "utterances" in keys and isinstance(first, dict) and "text" in first and type(first.get("end")) is int


def read(source: Source) -> Iterator[Fragment]:
    for transcript in source.documents(_Transcript):
        if transcript.status != "completed":
            raise source.fault(None, f"the transcription is not complete: {transcript.error or transcript.status}")
        utterances = transcript.utterances or transcript.paragraphs or transcript.sentences or ()
        spoken = [(word, whole.speaker or word.speaker) for whole in utterances for word in whole.words or [whole]]
        spoken = spoken or [(word, word.speaker) for word in transcript.words or ()]
        for word, speaker in spoken:
            yield Fragment(single_spaced(word.text), speaker, word.start / 1000, word.end / 1000)
        if not spoken:
            yield Fragment(single_spaced(transcript.text or ""))
