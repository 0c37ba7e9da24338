"""The markup inside a cue: voices and word times are kept, and styling is dropped."""

import html
import re
from collections.abc import Iterator, Sequence

from .clock import STAMP, seconds
from .fragments import Fragment, single_spaced

# Only the tags that captions use: Zoom and broadcasters leave `<` bare in speech.
_STYLING = re.compile(
    r"</?(?:[cibus]|ruby|rt|v)(?:\.[\w.-]{1,80})?>|</?(?:font|lang|span)\b[^<>]{0,200}>|\{\\[^{}]{1,80}\}",
    re.IGNORECASE,
)
_VOICE_OR_TIME = re.compile(rf"<v(?:\.[\w.-]{{1,80}})?\s([^<>]{{1,300}})>|<({STAMP})>")
_ENTITY = re.compile(r"&#?\w{1,8};")


def cue_lines(raw_lines: Sequence[str]) -> Iterator[Fragment]:
    """A fragment for each line, or for each voice in it, with no markup."""
    voice = None
    for raw in raw_lines:
        parts = _VOICE_OR_TIME.split(_STYLING.sub("", raw))
        words = [Fragment(unescaped(parts[0]), voice)]
        for name, stamp, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if name:
                yield from _line(words)
                voice, words = single_spaced(unescaped(name)), []
            words.append(Fragment(unescaped(text), voice, seconds(stamp)))
        yield from _line(words)


def _line(words: list[Fragment]) -> list[Fragment]:
    """A time stamp may fall inside a word, so the pieces are joined as they stand."""
    pieces: list[str] = []
    times, at = {}, 0
    for word in words:
        piece = re.sub(r"\s+", " ", word.text)
        piece = piece.lstrip() if not pieces or pieces[-1].endswith(" ") else piece
        if word.start is not None and piece.strip():
            times[at + piece.startswith(" ")] = word.start
        if piece:
            pieces.append(piece)
            at += len(piece)
    return [Fragment("".join(pieces).rstrip(), words[0].speaker, times=tuple(times.items()))] if pieces else []


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
