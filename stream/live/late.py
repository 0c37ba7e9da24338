"""Results that come after a silence has closed the turn with their interim words in it."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from ...schemas.captions import Caption

_ALIKE = 0.65
# How many words a recogniser may add or drop as it corrects itself.
_SLACK = 6


@dataclass(frozen=True)
class Kept:
    """The interim words that closed turns hold, and that no final caption has yet confirmed."""

    words: tuple[str, ...] = ()
    id: str | None = None
    end: float | None = None

    @staticmethod
    def of(interim: Caption) -> Kept:
        return Kept(tuple(_letters(interim)), interim.id, interim.end)

    def subtract(self, caption: Caption) -> tuple[Kept, Caption]:
        """What is still unconfirmed after this caption, and the caption less the words that were kept."""
        if not self.words or not caption.content.strip():
            return self, caption
        same = self.id is not None and caption.id == self.id
        later = not same and None not in (self.end, caption.start) and (caption.start or 0) >= (self.end or 0)
        words = _letters(caption)
        likeness, count = _opening_like(words, list(self.words))
        # A final result may cover only the first of the words, and leave the others to the next.
        part_likeness, part = _opening_like(list(self.words), words)
        if later or (max(likeness, part_likeness) < _ALIKE and not same):
            return Kept(), caption
        rest = Kept()
        if part_likeness > likeness:
            count, rest = len(words), Kept(self.words[part:], None, self.end)
        return rest if caption.final else self, _less(caption, count)


def _letters(caption: Caption) -> list[str]:
    words = [word.text for word in caption.words] or caption.text.split()
    return [re.sub(r"\W", "", word.casefold()) or word for word in words]


def _opening_like(words: list[str], model: list[str]) -> tuple[float, int]:
    """(likeness, count) for the run of first `words` that is most like `model`."""
    most = min(len(model) + _SLACK, len(words))
    # The ends decide where the run stops, and comparing all of two long captions is slow.
    skipped = max(min(len(model), len(words)) - 60, 0)
    target = "".join(model[skipped:])
    return max(
        (Levenshtein.normalized_similarity("".join(words[skipped:count]), target), count)
        for count in range(min(max(len(model) - _SLACK, 1), most), most + 1)
    )


def _less(caption: Caption, count: int) -> Caption:
    if caption.words:
        return caption.model_copy(update={"words": caption.words[count:], "text": ""})
    rest = caption.text.split(maxsplit=count)[count:]
    return caption.model_copy(update={"text": "".join(rest), "typed": False})
