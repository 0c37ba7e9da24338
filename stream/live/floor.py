"""Who has the floor, and what they have said: final caption text cut into turns by speaker and by length."""

import re
from copy import copy
from dataclasses import dataclass, replace

from ...schemas.speech import Speech
from ..readers.directions import is_direction, is_only_direction, without_directions
from ..readers.fragments import Fragment, join
from ..readers.labels import looks_like_name
from ..readers.marks import CHANGE, split_at_speakers
from .cast import SENTENCE_END, Cast
from .draft import Draft

LONGEST_TURN = 8_000

_LINES = re.compile(r"(?<=[^\r\n])(?=[\r\n])")
_ATTACHED = re.compile(r"\x08|[.,;:?!](\s|$)")
_CUES = re.compile(r">>|:(?!\S)")


@dataclass(frozen=True)
class _Entry:
    """Where in the draft someone begins: at `>>`, at a label, or with a caption that names its speaker."""

    at: int
    speaker: str = ""
    labelled: bool = False


class Floor:
    def __init__(self) -> None:
        self._draft, self._cast = Draft(), Cast()
        self._entries = [_Entry(0)]
        # The open turn's earlier entries. Only the last one stays in the draft, so a long turn is not read again.
        self._said: Fragment | None = None
        self._speaker = ""

    def copy(self) -> Floor:
        other = copy(self)
        other._draft, other._entries = self._draft.copy(), self._entries[:]
        return other

    def add(self, parts: list[Fragment], typed: bool) -> list[Speech]:
        """Takes one caption's text or words, and returns the turns that they closed."""
        speaker = self._speaker
        for part in parts:
            if not typed and part.text and not _ATTACHED.match(part.text):
                self._draft.open_line()
            if part.speaker and part.text.strip():
                self._cast, name = self._cast.meet(part.speaker)
                if name != speaker:
                    self._begin(_Entry(len(self._draft.text), speaker := name))
            for line in _LINES.split(part.text):
                self._write(replace(part, text=line), alone=len(parts) == 1)
        return self._settle()

    def close(self) -> list[Speech]:
        """Ends the turn. Its speaker keeps the floor."""
        turns = self._take_entries(but=1) + self._take(self._last())
        turns += self._end_turn()
        self._draft, self._entries = Draft(), [_Entry(0, self._speaker)]
        return turns

    def _write(self, line: Fragment, alone: bool) -> None:
        draft = self._draft
        changed = draft.write(line)
        # An entry that a caption's `speaker` began has no mark to be erased with.
        self._entries[1:] = [
            entry for entry in self._entries[1:] if entry.at < changed or (entry.at == changed and entry.speaker)
        ]
        for cue in _CUES.finditer(draft.text, max(changed - 1, 0)):
            if cue[0] == ">>":
                if CHANGE.match(draft.text, cue.start()) and cue.start() > self._entries[-1].at:
                    self._begin(_Entry(cue.start()))
            elif not line.speaker and cue.start() >= changed:
                at = self._cast.label_start(draft.text, cue.start(), draft.openings)
                if at is not None and at >= self._entries[-1].at:
                    self._begin(_Entry(at, labelled=True))
        if alone and changed < len(draft.text):
            self._hide_direction()

    def _hide_direction(self) -> None:
        """Brackets with a line to themselves are a stage direction, whatever they say."""
        draft, text = self._draft, self._draft.text.rstrip()
        at = text.rfind("[" if text.endswith("]") else "(", -202)
        if at < 0 or at not in draft.openings[-30:] or not is_only_direction(text[at:]) or is_direction(text[at:]):
            return
        whole_line = not any(at < opening < len(text) for opening in draft.openings[-2:])
        alone = whole_line or not at or SENTENCE_END.search(text, max(at - 3, 0), at)
        if alone and not (draft.hidden and draft.hidden[-1][0] >= at):
            draft.hidden.append((len(text) - 1, at))

    def _begin(self, entry: _Entry) -> None:
        if entry.at == self._entries[-1].at:
            entry = replace(entry, speaker=entry.speaker or self._entries[-1].speaker)
            self._entries.pop()
        self._entries.append(entry)

    def _read(self, entry: _Entry, stop: int) -> Fragment:
        """The entry less its mark, by its speaker's one name."""
        part = self._draft.read(entry.at, stop)
        marked = part.text.startswith(">>")
        if not marked and not entry.labelled:
            return replace(part, speaker=entry.speaker)
        opening = part.cut(0, 140)
        first = next(split_at_speakers(replace(opening, speaker=entry.speaker), lambda _: entry.labelled))
        self._cast, name = self._cast.meet(first.speaker or "")
        if marked and name and name != entry.speaker:
            self._cast = replace(self._cast, marked=True)
        return replace(part.cut(len(opening.text) - len(first.text), len(part.text)), speaker=name)

    def _last(self) -> Fragment:
        return self._read(self._entries[-1], len(self._draft.text))

    def _settle(self) -> list[Speech]:
        last = self._last()
        self._speaker = last.speaker or ""
        # Until speech follows a mark, backspaces may take the mark back, and reach the entry before it.
        if len(self._entries) > 1 and not last.text and len(self._draft.text) < LONGEST_TURN:
            return self._take_entries(but=2)
        turns = self._take_entries(but=1)
        if self._said and not self._continues(last) and self._is_speech(last):
            turns += self._end_turn()
        said = self._said if self._continues(last) else None
        length = len(self._draft.text) + len(said.text if said else "")
        if length >= LONGEST_TURN:
            *full, rest = _within_limit(without_directions(join([said, last]) if said else last))
            # Stage directions alone must not fill the draft either.
            if full or length > 2 * LONGEST_TURN:
                turns += self._end_turn() if said is None else []
                turns += (piece.speech() for piece in full)
                self._restart(rest)
        return turns

    def _take_entries(self, but: int) -> list[Speech]:
        """Moves all but the last entries out of the draft."""
        if len(self._entries) <= but:
            return []
        spans = zip(self._entries[:-but], self._entries[1:], strict=False)
        turns = [turn for entry, following in spans for turn in self._take(self._read(entry, following.at))]
        start = self._entries[-but].at
        self._draft = self._draft.since(start)
        self._entries = [replace(entry, at=entry.at - start) for entry in self._entries[-but:]]
        return turns

    def _restart(self, rest: Fragment) -> None:
        text = rest.text + " " * (bool(rest.text) and self._draft.text.endswith(" "))
        ends = [(len(rest.text) - 1, rest.end)] if rest.text else []
        self._draft = Draft(text, list(rest.speech().times) if rest.text else [], ends)
        self._said, self._entries = None, [_Entry(0, self._speaker)]

    def _continues(self, entry: Fragment) -> bool:
        return self._said is not None and bool(entry.speaker) and entry.speaker == self._said.speaker

    def _is_speech(self, entry: Fragment) -> bool:
        """False while it may yet turn out to be a stage direction, or the label of whoever is speaking."""
        text = without_directions(entry).text.removesuffix(">").rstrip()  # half of the next mark
        if not text or re.fullmatch(r"[\[(][^\])]{0,200}", text):
            return False
        # Its last word may be unfinished: `TO` is no name, and `TOM` is.
        label = len(text) < 200 and (looks_like_name(text) or looks_like_name(f"{text}x"))
        return bool(entry.speaker) or not (self._said and self._said.speaker and label)

    def _take(self, entry: Fragment) -> list[Speech]:
        if self._said and self._continues(entry):
            self._said = join([self._said, entry]) if entry.text else self._said
            return []
        if self._said and not without_directions(entry).text:
            return []
        turns = self._end_turn()
        self._said = entry
        return turns

    def _end_turn(self) -> list[Speech]:
        said, self._said = self._said, None
        return [piece.speech() for piece in _within_limit(without_directions(said)) if piece.text] if said else []


def _within_limit(turn: Fragment) -> list[Fragment]:
    """Each cut depends only on the text before the limit, so it falls alike however the captions were split."""
    pieces = []
    while len(turn.text) > LONGEST_TURN:
        ends = [end.end() for end in SENTENCE_END.finditer(turn.text, LONGEST_TURN // 2, LONGEST_TURN + 1)]
        cut = ends[-1] if ends else turn.text.rfind(" ", 0, LONGEST_TURN + 1) + 1 or LONGEST_TURN
        pieces.append(turn.cut(0, cut))
        turn = turn.cut(cut, len(turn.text))
    return [*pieces, turn]
