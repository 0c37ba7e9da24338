"""A line as a recogniser prints it for a terminal: time stamps, colours, and rewrites of the line in place."""

import re

from ...schemas.captions import Caption
from ...schemas.errors import InputError
from ..readers.clock import seconds

_TO_MARGIN = re.compile(r"\x1b\[[01]?G")
_ERASE_LINE = re.compile(r"\x1b\[[12]K|\r\x1b\[0?K")
# An escape sequence, or the start of one at the end of a line that is still being written.
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*(?:[@-~]|$)|\][^\x07\x1b]*\x07?|.|$)")
_TIMES = re.compile(r"\s*\[\s*(\d[^\s\]>]{0,20}?)\s*--?>\s*(\d[^\s\]]{0,20})\s*\]")
_UNFINISHED_TIMES = re.compile(r"\s*\[[\d:.,s >-]*")
# whisper.cpp's own lines and marks.
_BANNER = re.compile(r"\s*### Transcription \d+ ")
_SPEAKER = re.compile(r"\s*\((speaker \w{1,3})\)")
_BINARY = re.compile(r"[\x00-\x06]")


def caption(debate: str, line: str, feed: str, final: bool = True) -> Caption | None:
    """None for a line with no speech. One that is not `final` has no line end yet. Raises InputError."""
    if _BINARY.search(line):
        raise InputError("binary data, not text")
    rewrites = _ESCAPE.sub("", _ERASE_LINE.split(_TO_MARGIN.sub("\r", line))[-1]).split("\r")
    text = next((rewrite for rewrite in reversed(rewrites) if rewrite.strip()), "")
    start = end = speaker = None
    if times := _TIMES.match(text):
        try:
            start, end, text = seconds(times[1]), seconds(times[2]), text[times.end() :]
        except ValueError as error:
            raise InputError(str(error)) from None
    if named := _SPEAKER.match(text):
        speaker, text = named[1], text[named.end() :]
    text = text.replace("[SPEAKER_TURN]", " >>").strip()
    if not text or _BANNER.match(text) or (not final and _UNFINISHED_TIMES.fullmatch(text)):
        return None
    return Caption(debate=debate, text=text, speaker=speaker, start=start, end=end, final=final, feed=feed)
