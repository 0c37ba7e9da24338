"""What WebVTT, SRT and SBV have in common: cues whose lines hold markup, speakers' marks and repeats."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .clock import STAMP, seconds
from .cue_speakers import with_speakers
from .fragments import Fragment, single_spaced
from .rolling import repeated_characters
from .source import Source

# Only the tags that captions use: Zoom and broadcasters leave `<` bare in speech.
_STYLING = re.compile(
    r"</?(?:[cibus]|ruby|rt|v)(?:\.[\w.-]{1,80})?>|</?(?:font|lang|span)\b[^<>]{0,200}>|\{\\[^{}]{1,80}\}",
    re.IGNORECASE,
)
_VOICE_OR_TIME = re.compile(rf"<v(?:\.[\w.-]{{1,80}})?\s([^<>]{{1,300}})>|<({STAMP})>")
_ENTITY = re.compile(r"&#?\w{1,8};")
_LINE_NUMBER = re.compile(r"^line (\d+): |\s\(?(?:in|at|on) line (\d+)\)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Cue:
    start: float
    end: float
    lines: list[Fragment]


def read_cues(source: Source, kind: str, header: str = "") -> Iterator[Fragment]:
    """`kind` is the format's name in webvtt-py. `header` is put before a file that lacks its own."""
    import webvtt

    added = header.count("\n")
    try:
        track = webvtt.from_string(header + source.text, format=kind)
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        found = _LINE_NUMBER.search(str(error))
        line = int(found[1] or found[2]) - added if found else 1
        raise source.fault(line, f"broken {kind.upper()}: {_LINE_NUMBER.sub('', str(error))[:200]}") from None
    first = re.search(r"\d:\d+[.,]\d|-->", source.text)
    first_line = source.line_at(first.start()) if first else 0
    for issue in track.parse_issues:
        if issue.line - added + len(issue.lines) > first_line:  # above the first cue it is a title
            raise source.fault(issue.line - added, f"broken cue: {issue.message[:200]}")
    cues = [
        _Cue(cue.start_in_milliseconds / 1000, cue.end_in_milliseconds / 1000, list(_lines(cue.lines)))
        for cue in track.captions
    ]
    return with_speakers(list(_without_repeats(cues)))


def _lines(raw_lines: Sequence[str]) -> Iterator[Fragment]:
    """A fragment for each line, or for each voice in it, with no markup."""
    voice = None
    for raw in raw_lines:
        parts = _VOICE_OR_TIME.split(_STYLING.sub("", raw))
        words = [Fragment(_plain(parts[0]), voice)]
        for name, stamp, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if name:
                yield from _line(words)
                voice, words = single_spaced(_plain(name)), []
            words.append(Fragment(_plain(text), voice, seconds(stamp)))
        yield from _line(words)


def _line(words: list[Fragment]) -> list[Fragment]:
    """A time stamp may fall inside a word, so the pieces are joined as they stand."""
    text, times = "", {}
    for word in words:
        piece = re.sub(r"\s+", " ", word.text)
        piece = piece.lstrip() if text[-1:] in ("", " ") else piece
        if word.start is not None and piece.strip():
            times[len(text) + piece.startswith(" ")] = word.start
        text += piece
    return [Fragment(text.rstrip(), words[0].speaker, times=tuple(times.items()))] if text else []


def _plain(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _without_repeats(cues: list[_Cue]) -> Iterator[list[Fragment]]:
    """Each cue's new lines, timed. In captions that do not roll, a line said twice is said twice."""
    screens = [[line.text for line in cue.lines] for cue in cues]
    repeats = [0, *(repeated_characters(shown, lines) for shown, lines in pairwise(screens))]
    scrolls = sum(0 < repeat < len(" ".join(lines)) for repeat, lines in zip(repeats, screens, strict=False))
    rolling = scrolls * 4 >= len(cues)
    for cue, repeat in zip(cues, repeats, strict=False):
        new, skip = [], repeat if rolling else 0
        for line in cue.lines:
            if skip < len(line.text):
                timed = replace(line, start=cue.start, end=cue.end)
                new.append(timed.cut(max(skip, 0), len(line.text)))
            skip -= len(line.text) + 1
        yield new
