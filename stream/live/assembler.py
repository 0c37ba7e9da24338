"""Captions into turns. Pure: the same captions at the same times always give the same turns."""

from dataclasses import dataclass, field, replace

from ...schemas.captions import Caption
from ...schemas.messages import Turn
from ...schemas.speech import Speech
from ..readers.directions import is_only_direction, without_directions
from ..readers.fragments import Fragment
from .floor import Floor
from .late import Kept
from .retries import Retries
from .screen import Screen

SILENCE = 6.0
_MOST_FEEDS = 16


@dataclass
class _Feed:
    retries: Retries = field(default_factory=Retries)
    screen: Screen = field(default_factory=Screen)
    kept: Kept = field(default_factory=Kept)
    interim: Caption | None = None

    def take(self, caption: Caption, floor: Floor) -> list[Speech]:
        turns: list[Speech] = []
        if not caption.final:
            self.interim = caption if caption.content.strip() else None
        elif caption.content or caption.id is not None:
            self.interim = None
            turns = self._write(caption, floor)
        return turns

    def keep_interim(self, floor: Floor) -> list[Speech]:
        interim, self.interim = self.interim, None
        if interim is None:
            return []
        turns = self._write(interim, floor)
        self.kept = Kept.of(interim)
        return turns

    def _write(self, caption: Caption, floor: Floor) -> list[Speech]:
        self.kept, caption = self.kept.subtract(caption)
        parts = [Fragment(word.text, word.speaker or caption.speaker, word.start, word.end) for word in caption.words]
        text = caption.text
        if caption.rolling and not caption.typed and not parts:
            screen, text = self.screen.show(text, caption.speaker)
            self.screen = screen if caption.final else self.screen
        return floor.add(parts or [Fragment(text, caption.speaker, caption.start, caption.end)], caption.typed)


class Assembler:
    """One debate's captions, in the order of their topic."""

    def __init__(self, debate: str) -> None:
        self.debate = debate
        # The count of turns closed so far, which is also the number of the first open one.
        self.closed = 0
        self._floor = Floor()
        self._feeds: dict[str, _Feed] = {}
        # When the last new words came, unless their turn has been closed since.
        self._heard: float | None = None
        self._open: list[Turn] | None = []

    @property
    def deadline(self) -> float | None:
        """When silence would close the open turn. A caption at or after that time does so, even a tick."""
        return None if self._heard is None else self._heard + SILENCE

    def add(self, caption: Caption, at: float) -> list[Turn]:
        """Returns the turns that this caption closed. `at` is the broker's time for it, in seconds."""
        turns = self.finish() if self.deadline is not None and at >= self.deadline else []
        for feed in self._feeds.values():
            turns += self._take(feed, feed.retries.overdue(at))
        if caption.feed not in self._feeds:
            if len(self._feeds) == _MOST_FEEDS:
                turns += self._numbered(_drain(self._feeds.pop(next(iter(self._feeds))), self._floor))
            self._feeds[caption.feed] = _Feed()
        feed = self._feeds[caption.feed] = self._feeds.pop(caption.feed)
        if not feed.retries.is_stale(caption):
            # A recogniser repeats its interim result, changed or not, all through a silence.
            standing = feed.interim.content if feed.interim and not caption.final else None
            if caption.content != standing and _has_speech(feed.kept.subtract(caption)[1]):
                self._heard = at
            self._open = None
            turns += self._take(feed, feed.retries.admit(caption, at))
            if caption.close:
                turns += self.finish()
            elif self._heard is None:  # no silence will come to clear away stage directions
                turns += self._numbered(self._floor.close())
        return turns

    def open_turns(self) -> list[Turn]:
        """How the speech that is not yet closed reads now, interim words included."""
        if self._open is None:
            floor = self._floor.copy()
            turns = [
                turn for feed in self._feeds.values() for turn in _spell_out(replace(feed), feed.retries.held, floor)
            ]
            self._open = [
                self._turn(speech, number) for number, speech in enumerate(turns + floor.close(), self.closed)
            ]
        return list(self._open)

    def finish(self) -> list[Turn]:
        """Closes whatever is open, as a silence does. More captions may follow."""
        turns = [turn for feed in self._feeds.values() for turn in _drain(feed, self._floor)]
        self._heard = None
        return self._numbered(turns + self._floor.close())

    def _take(self, feed: _Feed, captions: list[Caption]) -> list[Turn]:
        return [turn for caption in captions for turn in self._numbered(feed.take(caption, self._floor))]

    def _numbered(self, turns: list[Speech]) -> list[Turn]:
        first, self.closed, self._open = self.closed, self.closed + len(turns), None
        return [self._turn(speech, number) for number, speech in enumerate(turns, first)]

    def _turn(self, speech: Speech, number: int) -> Turn:
        return Turn(**dict(speech), debate=self.debate, turn=number)


def _has_speech(caption: Caption) -> bool:
    """Recognisers fill a silence with `[BLANK_AUDIO]`."""
    text = caption.content.strip()
    return bool(without_directions(Fragment(text)).text) and (caption.typed or not is_only_direction(text))


def _drain(feed: _Feed, floor: Floor) -> list[Speech]:
    return _spell_out(feed, feed.retries.release(), floor)


def _spell_out(feed: _Feed, held: list[Caption], floor: Floor) -> list[Speech]:
    """Writes all that the feed has pending."""
    return [turn for caption in held for turn in feed.take(caption, floor)] + feed.keep_interim(floor)
