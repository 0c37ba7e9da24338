"""What WebVTT, SRT and SBV have in common: cues whose lines hold markup, speakers' marks and repeats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ...schemas.errors import InputError
from .cue_markup import cue_lines, unescaped
from .cue_speakers import with_speakers
from .fragments import Fragment
from .rolling import repeated_characters
from .source import Source

# A cue's timing, whole or broken.
_TIMING = re.compile(
    r"^[ \t]*(\d+:\d\d?[\w:.,]{0,12} *(-+>|--|[-–—] ?\d+:\d\d:|,\d+:)|[\d:]{5,12}[.,]\d{3} +\d+:|.{0,20}-->)",
    re.MULTILINE,
)
_NO_SPEECH = re.compile(r"NOTE\b|STYLE\b|REGION\b|WEBVTT|Kind:|Language:|X-TIMESTAMP", re.IGNORECASE)
# YouTube opens a cue with a line of one space, which editors trim to the empty line that would end the cue.
_TRIMMED = re.compile(r"(-->.{0,200}\n)(?=\n(?!.*-->|.*\n.*-->|NOTE)\S)")
_LINE_NUMBER = re.compile(r"^line (\d+): |\s\(?(?:in|at|on) line (\d+)\)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Cue:
    start: float
    end: float
    lines: list[Fragment]


def read_cues(source: Source, kind: str, header: str) -> Iterator[Fragment]:
    """`kind` is the format's name in webvtt-py, and `header` is what it wants above the first timing."""
    import webvtt

    # Whatever the file has there is a title, and the library would refuse it.
    first = _TIMING.search(source.text)
    if first is None:
        return iter(())
    skipped = source.line_at(first.start()) - 1 - header.count("\n")
    body = source.text[first.start() :]
    try:
        track = webvtt.from_string(header + (_TRIMMED.sub(r"\1 ", body) if kind == "vtt" else body), format=kind)
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        found = _LINE_NUMBER.search(str(error))
        number = int(found[1] or found[2]) + skipped if found else source.line_at(first.start())
        raise source.fault(number, f"broken cue: {_LINE_NUMBER.sub('', str(error))[:200]}") from None
    for issue in track.parse_issues:
        if not issue.message.startswith("Cue without text") and not _NO_SPEECH.match(issue.lines[0]):
            at = next((n for n, line in enumerate(issue.lines) if _TIMING.match(line)), 0)
            raise _broken(source, issue.line + skipped + at, issue.lines[at])
    cues = []
    for cue in track.captions:
        # The library escapes the text of other formats, and takes a block that it cannot read for more text.
        lines = cue.lines if kind == "vtt" else [unescaped(line) for line in cue.lines]
        for line in lines:
            if line[:1].isdigit() and _TIMING.match(line):
                found = re.search(f"^{re.escape(line)} *$", source.text, re.MULTILINE)
                raise _broken(source, source.line_at(found.start()) if found else None, line)
        cues.append(_Cue(cue.start_in_milliseconds / 1000, cue.end_in_milliseconds / 1000, list(cue_lines(lines))))
    return with_speakers(list(_without_repeats(cues)))


def _broken(source: Source, number: int | None, line: str) -> InputError:
    return source.fault(number, f"broken cue: {line[:60]!r} stands where a timing, START --> END, should be")


def _without_repeats(cues: list[_Cue]) -> Iterator[list[Fragment]]:
    """Each cue's new lines, timed. In captions that do not roll, a line said twice is said twice."""
    screens = [[line.text for line in cue.lines] for cue in cues]
    repeats = [0, *(repeated_characters(shown, lines) for shown, lines in pairwise(screens))]
    scrolls = sum(
        0 < repeat < len(text := " ".join(lines)) and (len(lines) > 1 or text[repeat - 1].isalnum())
        for repeat, lines in zip(repeats, screens, strict=False)
    )
    rolling = scrolls * 4 >= len(cues)
    for cue, repeat in zip(cues, repeats, strict=False):
        new, skip = [], repeat if rolling else 0
        for line in cue.lines:
            if skip < len(line.text):
                timed = replace(line, start=cue.start, end=cue.end)
                new.append(timed.cut(max(skip, 0), len(line.text)))
            skip -= len(line.text) + 1
        yield new
