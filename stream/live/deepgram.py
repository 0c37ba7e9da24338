"""Deepgram's live results. Each covers the audio from `start` on, and is replaced until one `is_final`."""

from collections.abc import Mapping

from pydantic import AliasPath, Field

from ...schemas.captions import Caption, Word
from ...schemas.spans import Frozen
from ..readers.deepgram_words import Channel

# The other messages on Deepgram's socket, from either side.
_NO_SPEECH = ("Metadata", "SpeechStarted", "UtteranceEnd", "KeepAlive", "Finalize", "CloseStream")


class _Results(Frozen):
    channel: Channel
    # This channel's number, and how many there are.
    channel_index: tuple[int, int] = (0, 1)
    start: float | None = None
    duration: float | None = None
    is_final: bool = True
    request: str = Field(default="", validation_alias=AliasPath("metadata", "request_id"))


def recognises(message: Mapping[str, object]) -> bool:
    return message.get("type") in ("Results", *_NO_SPEECH) or isinstance(message.get("channel"), dict)


def captions(debate: str, message: Mapping[str, object]) -> list[Caption]:
    if message.get("type") in _NO_SPEECH:
        return []
    results = _Results.model_validate(message)
    channel, channels = results.channel_index
    words = tuple(
        Word(
            text=word.text,
            speaker=f"channel {channel} {word.speaker or ''}".rstrip() if channels > 1 else word.speaker,
            start=word.start,
            end=word.end,
        )
        for word in results.channel.fragments()
    )
    start = results.start
    # With no list of words, the whole transcript comes as one.
    whole = words[0] if len(words) == 1 and words[0].start is None else None
    return [
        Caption(
            debate=debate,
            text=whole.text if whole else "",
            speaker=whole.speaker if whole else None,
            words=() if whole else words,
            final=results.is_final,
            start=start,
            end=None if start is None or results.duration is None else round(start + results.duration, 3),
            id=None if start is None else f"{results.request}/{start}",
            feed=f"deepgram {channel}",
            rolling=False,
        )
    ]
