"""Deepgram's word lists, which its recorded and live results share."""

from pydantic import ConfigDict

from ...schemas.spans import Frozen
from .fragments import Fragment, single_spaced


class Word(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    word: str
    punctuated_word: str | None = None
    start: float | None = None
    end: float | None = None
    speaker: str | None = None


class Alternative(Frozen):
    transcript: str = ""
    words: tuple[Word, ...] = ()


class Channel(Frozen):
    alternatives: tuple[Alternative, ...] = ()

    def fragments(self, speaker: str | None = None) -> list[Fragment]:
        """A fragment for each word of the best alternative. `speaker` is for words that name none."""
        best = self.alternatives[0] if self.alternatives else Alternative()
        if not best.words and best.transcript.strip():
            return [Fragment(single_spaced(best.transcript), speaker)]
        return [
            Fragment(word.punctuated_word or word.word, word.speaker or speaker, word.start, word.end)
            for word in best.words
        ]
