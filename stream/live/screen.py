"""Telling a roll-up caption's repeats from a speaker's own, by how the feed has behaved so far."""

from dataclasses import dataclass

from ..readers.fragments import single_spaced
from ..readers.rolling import repeated_characters, repeated_lines

# A feed counts as rolling for this many captions after one that scrolled.
_MEMORY = 4


@dataclass(frozen=True)
class Screen:
    lines: tuple[str, ...] = ()
    speaker: str | None = None
    rolling: int = 0
    # How many characters of the last caption may have been a repeat, and were kept.
    doubted: int = 0

    def show(self, text: str, speaker: str | None) -> tuple[Screen, str]:
        """The next screen, and the caption less what it only repeats."""
        lines = tuple(line for line in map(single_spaced, text.splitlines()) if line)
        if not lines or "\b" in text or speaker not in (None, self.speaker):
            return Screen(lines, speaker) if lines else self, text
        shown, flat = "\n".join(self.lines), "\n".join(lines)
        repeat = repeated_characters(self.lines, lines) or _slid(shown, flat)
        adds = 0 < repeat < len(flat)
        grows = adds and flat[repeat - 1].isalnum()
        if adds and self.doubted and repeat == len(shown):
            # It has grown twice, so the first time was a repeat too.
            return Screen(lines, speaker, _MEMORY), "\b" * (len(shown) + 1) + flat[self.doubted :]
        if (adds and (len(lines) > 1 or self.rolling)) or (grows and len(flat[:repeat].split()) >= 3):
            return Screen(lines, speaker, _MEMORY), flat[repeat:].lstrip()
        if repeat and (self.rolling or len(lines) > 1):
            return Screen(lines, speaker, self.rolling), ""
        return Screen(lines, speaker, max(self.rolling - 1, 0), repeat if grows else 0), text


def _slid(shown: str, text: str) -> int:
    """The repeat in a window that moves by words, not by lines. A speaker may well say three words twice."""
    words = text.split()
    count = repeated_lines(shown.split(), words)
    return len(" ".join(words[:count])) if count >= 4 else 0
