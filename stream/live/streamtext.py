"""StreamText's `text-data.ashx`: a captioner's keystrokes since a position, URL-encoded, backspaces and all."""

from collections.abc import Mapping
from urllib.parse import unquote

from pydantic import Field

from ...schemas.captions import MAX_CAPTION_CHARACTERS, Caption
from ...schemas.spans import Frozen


class _Item(Frozen):
    format: str = "basic"
    d: str = ""


class Response(Frozen):
    position: int = Field(validation_alias="lastPosition")
    i: tuple[_Item, ...] | None = None

    def captions(self, debate: str, feed: str, name: str) -> list[Caption]:
        """`name` stands for this stretch of keystrokes, so that it is known if it is sent again."""
        keys = unquote("".join(item.d for item in self.i or () if item.format == "basic"))
        # The first poll of an event brings all that has been said.
        return [
            Caption(
                debate=debate,
                text=keys[at : at + MAX_CAPTION_CHARACTERS],
                typed=True,
                id=f"{name}/{at}",
                feed=feed,
                position=str(self.position) if at + MAX_CAPTION_CHARACTERS >= len(keys) else None,
            )
            for at in range(0, len(keys), MAX_CAPTION_CHARACTERS)
        ]


def recognises(message: Mapping[str, object]) -> bool:
    return "lastPosition" in message


def captions(debate: str, message: Mapping[str, object]) -> list[Caption]:
    response = Response.model_validate(message)
    return response.captions(debate, "streamtext", str(response.position))
