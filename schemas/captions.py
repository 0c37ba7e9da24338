"""The caption message: what every live protocol is translated into, and what stands in `hustings.captions`."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from .messages import DebateMessage
from .spans import Frozen
from .speech import MAX_SPEAKER_CHARACTERS

MAX_CAPTION_CHARACTERS = 20_000
MAX_CAPTION_WORDS = 4_000
MAX_NAME_CHARACTERS = 200

_Seconds = Annotated[float, Field(ge=0, lt=1e13)]
_Speaker = Annotated[str, Field(max_length=MAX_SPEAKER_CHARACTERS)]
_Name = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS)]


class Word(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    speaker: _Speaker | None = None
    start: _Seconds | None = None
    end: _Seconds | None = None


class Caption(DebateMessage):
    """With every default it is a tick, which carries no speech and only lets time pass."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    # May hold backspaces, line breaks, `>>`, `NAME:` and stage directions.
    text: str = ""
    # Where the source times each word. They are read in place of `text`.
    words: tuple[Word, ...] = Field(default=(), max_length=MAX_CAPTION_WORDS)
    # With none, whoever spoke last goes on.
    speaker: _Speaker | None = None
    # An interim caption stands only until its feed's next caption.
    final: bool = True
    # Seconds on the source's clock.
    start: _Seconds | None = None
    end: _Seconds | None = None
    # A caption with the same words as an earlier one of that `id` or `seq` is a retry. `seq` also gives the order.
    id: _Name | None = None
    seq: int | None = Field(default=None, ge=0, lt=2**63)
    # Tells apart the senders of one debate. Each has its own ids, sequence and interim caption.
    feed: _Name = ""
    # Keystrokes: the text brings its own spaces, and may begin inside a word.
    typed: bool = False
    # Whether it may show lines of the caption before it again, as roll-up captions do.
    rolling: bool = True
    # Ends the turn after this caption, with no wait for a silence.
    close: bool = False
    # Where the sender stands in its source, so that it can resume there. The assembler does not read it.
    position: _Name | None = None

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if max(len(self.text), sum(len(word.text) for word in self.words)) > MAX_CAPTION_CHARACTERS:
            raise ValueError(f"a caption holds at most {MAX_CAPTION_CHARACTERS:,} characters; send it in parts")
        return self

    @property
    def content(self) -> str:
        return " ".join(word.text for word in self.words) if self.words else self.text
