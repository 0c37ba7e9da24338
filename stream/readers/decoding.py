"""From a file's bytes to its text."""

import re

from ...schemas.encoding import text_of
from .source import Source

# What copying leaves behind: byte-order marks, a terminal's colours and a Markdown code fence.
_LEFTOVERS = re.compile(r"^\ufeff?```\w{0,12} ?$|^\ufeff+|\x1b\[[\d;]{0,20}m", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(name: str, data: bytes, debate_column: str | None = None) -> Source:
    """Raises InputError for an empty or binary file."""
    decoded = text_of(data)
    text, controls = _CONTROL.subn("", _LEFTOVERS.sub("", decoded or ""))
    source = Source(name, text, debate_column)
    # Fixed-width exports and DOS leave a stray control character or two in good text.
    if decoded is None or controls > 1 + len(text) / 100 or text.startswith(("%PDF-", "{\\rtf")):
        raise source.fault(1, "binary data, or an unknown encoding; save it as UTF-8 text or CSV first")
    if not text.strip():
        raise source.fault(None, "the file is empty")
    return source
