"""YouTube Live's captions: each POST holds pairs of a time stamp line and a text line. An empty one is a heartbeat."""

import re
from datetime import UTC, datetime

from ...schemas.captions import Caption, Word
from ...schemas.errors import InputError
from ..readers.cue_markup import unescaped

# A region and cue may follow the time, to place the text on the screen.
_STAMP = re.compile(r"\s*(\d{4}-\d\d-\d\dT\S*)(?:\s+region:\S*)?\s*")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def caption(debate: str, body: str, seq: int | None) -> Caption:
    cues: list[tuple[float, list[str]]] = []
    for number, line in enumerate(body.splitlines(), 1):
        if stamp := _STAMP.fullmatch(line):
            cues.append((_time_of_day(stamp[1], number), []))
        elif cues:
            cues[-1][1].append(unescaped(_BREAK.sub("\n", line)))
        elif line.strip():
            raise _no_stamp(line, number)
    words = tuple(Word(text="\n".join(lines), start=start) for start, lines in cues if "".join(lines).strip())
    if len(words) == 1:
        return Caption(debate=debate, text=words[0].text, start=words[0].start, seq=seq, feed="youtube")
    return Caption(debate=debate, words=words, seq=seq, feed="youtube")


def receipt(now: datetime) -> str:
    """The answer to a POST, here and at Zoom: the server's time, by which senders set their clocks."""
    return now.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="milliseconds")


def _time_of_day(stamp: str, number: int) -> float:
    try:
        time = datetime.fromisoformat(stamp)
    except ValueError:
        raise _no_stamp(stamp, number) from None
    return round(time.hour * 3600 + time.minute * 60 + time.second + time.microsecond / 1e6, 3)


def _no_stamp(line: str, number: int) -> InputError:
    return InputError(f"line {number}: {line[:40]!r} stands where a time stamp, YYYY-MM-DDTHH:MM:SS.mmm, should be")
