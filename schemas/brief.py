"""What a desk knows of a debate before it begins."""

from typing import Annotated

from pydantic import Field, StringConstraints

from .spans import Frozen
from .speech import MAX_SPEAKER_CHARACTERS

MAX_CHECKS = 20_000
MAX_NOTE_CHARACTERS = 5_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SPEAKER_CHARACTERS)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
# A page makes a link of it, so no other scheme will do.
WebAddress = Annotated[
    str, StringConstraints(strip_whitespace=True, pattern=r"^((?i:https?)://\S+)?$", max_length=2000)
]


class Person(Frozen):
    name: Name
    aliases: tuple[Name, ...] = ()
    moderator: bool = False


class Recording(Frozen):
    """A link, or the absolute path of a file on the server's machine."""

    link: WebAddress = ""
    file: str = Field(default="", max_length=4096)
    # Seconds into the recording at which the debate's clock reads zero. A time of day counts from the first turn.
    offset: float = 0


class Check(Frozen):
    """A fact check that has been published."""

    claim: str = Field(min_length=1, max_length=MAX_NOTE_CHARACTERS)
    rating: Line = ""
    link: WebAddress = ""


class Brief(Frozen):
    title: Line = ""
    # Who publishes the desk's checks.
    publisher: Line = ""
    roster: tuple[Person, ...] = Field(default=(), max_length=2_000)
    watchlist: tuple[Name, ...] = Field(default=(), max_length=2_000)
    recording: Recording | None = None
    checks: tuple[Check, ...] = Field(default=(), max_length=MAX_CHECKS)
