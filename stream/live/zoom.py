"""Zoom's third-party captions: each POST is plain text, numbered by `seq` in its URL."""

from ...schemas.captions import Caption

FEED = "zoom"


def caption(debate: str, body: str, seq: int | None) -> Caption:
    # Zoom's manual spells a line break `\n`, and some senders take that literally.
    return Caption(debate=debate, text=body.replace("\\n", "\n"), seq=seq, feed=FEED)
