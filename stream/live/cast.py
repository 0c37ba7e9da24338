"""Who speaks in a live feed, judged with no sight of the captions to come."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..readers.labels import looks_like_name
from ..readers.marks import opening_label
from ..readers.speakers import identities

_TITLES = "".join(
    rf"(?<!\b{title})" for title in ("mr", "mrs", "ms", "dr", "sen", "gov", "rep", "hon", "prof", "[a-z]")
)
SENTENCE_END = re.compile(rf"(?:[?!…\]]|\.(?<={_TITLES}\.))[\"'”’)]* ", re.IGNORECASE)

_LONGEST_LABEL = 125
_MOST_LABELS = 64


@dataclass(frozen=True)
class Cast:
    # (label, name) for the labels heard last.
    names: tuple[tuple[str, str], ...] = ()
    # Whether names have come after `>>`, which makes one with no such mark suspect.
    marked: bool = False

    def meet(self, label: str) -> tuple[Cast, str]:
        """The name for a label. A person keeps the first name that they had, as closed turns already bear it."""
        names = dict(self.names)
        if not label or label in names:
            return self, names.get(label, "")
        people = identities([*names, label])
        name = next((name for known, name in self.names if people[known] == people[label]), people[label])
        return replace(self, names=(*self.names, (label, name))[-_MOST_LABELS:]), name

    def label_start(self, text: str, colon: int, openings: Sequence[int]) -> int | None:
        """Where the speaker's label that ends at this colon begins, if it is one that has no `>>` before it."""
        reach = max(colon - _LONGEST_LABEL, 0)
        sentence = max((end.end() for end in SENTENCE_END.finditer(text, reach, colon)), default=0)
        mark = text.rfind(">>", max(reach, sentence), colon)
        if mark >= 0 and (found := opening_label(text, mark + 2)) and found[1] > colon and looks_like_name(found[0]):
            return None
        lines = [at for at in openings[-_LONGEST_LABEL:] if max(reach, sentence) <= at < colon]
        labels = {
            at: found[0]
            for at in (sentence, *lines)
            if (found := opening_label(text, at)) and colon < found[1] <= colon + 2
        }
        known = {label.casefold() for label, _ in self.names}
        for at, label in labels.items():
            if label.casefold() in known:
                return at
        for at, label in labels.items():
            if looks_like_name(label) and self._is_new_speaker(label, text[:at], at == sentence, lines[-1:] == [at]):
                return at
        return None

    def _is_new_speaker(self, label: str, before: str, opens_sentence: bool, opens_caption: bool) -> bool:
        """In mid-sentence, `Medicare: it works` is a clause that happens to open a caption."""
        speech = before[-400:].rpartition(": ")[2]
        stands_out = label.isupper() and speech != speech.upper()
        if self.marked:
            return stands_out and opens_sentence
        if opens_sentence:
            return stands_out or opens_caption or (label.isupper() and not before)
        if not opens_caption or (self.names and not label.isupper() and all(name.isupper() for _, name in self.names)):
            return False
        return stands_out or (bool(self.names) and SENTENCE_END.search(speech) is None) or " " in label.strip()
