"""WhisperLive's segments. Each message repeats the last completed ones, and ends with the one in progress."""

from collections.abc import Mapping

from pydantic import ConfigDict, Field

from ...schemas.captions import Caption, Word
from ...schemas.spans import Frozen

_MOST_SEGMENTS = 1_000


class _Word(Frozen):
    word: str
    start: float | None = None
    end: float | None = None


class _Segment(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    # Sent as strings, such as "1.250".
    start: float | None = None
    end: float | None = None
    completed: bool | None = None
    speaker: str | None = None
    words: tuple[_Word, ...] | None = None


class _Window(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    uid: str | None = None
    # Absent from the messages about the server's state and the language.
    segments: tuple[_Segment, ...] = Field(default=(), max_length=_MOST_SEGMENTS)


def recognises(message: Mapping[str, object]) -> bool:
    return "segments" in message or ("uid" in message and "text" not in message)


def captions(debate: str, message: Mapping[str, object]) -> list[Caption]:
    window = _Window.model_validate(message)
    done: list[_Segment] = []
    pending: list[_Segment] = []
    for number, segment in enumerate(window.segments, 1):
        # With no flag, only the last segment may still change.
        completed = number < len(window.segments) if segment.completed is None else segment.completed
        (done if completed else pending).append(segment)
    if len(pending) > 1:  # a feed has one interim caption
        text = " ".join(segment.text for segment in pending)
        pending = [pending[0].model_copy(update={"text": text, "end": pending[-1].end})]
    return [
        _caption(debate, window.uid or "", segment, final)
        for segments, final in ((done, True), (pending, False))
        for segment in segments
    ]


def _caption(debate: str, uid: str, segment: _Segment, final: bool) -> Caption:
    # Whisper's words bring their own spaces: " 10" and ":30" are two.
    timed = segment.words or ()
    words = [
        Word(text=word.word if index else f" {word.word}", start=word.start, end=word.end)
        for index, word in enumerate(timed)
    ]
    spelt = bool(words) and "".join(word.text for word in words).split() == segment.text.split()
    return Caption(
        debate=debate,
        text="" if spelt else segment.text,
        words=tuple(words) if spelt else (),
        typed=spelt,
        speaker=segment.speaker,
        final=final,
        start=segment.start,
        end=segment.end,
        id=f"{uid}/{segment.text[:100] if segment.start is None else segment.start}",
        feed="whisperlive",
        rolling=False,
    )
