"""A text file's bytes as text."""

import re

# The models read English and French, which are saved in these. Given every code page, detection misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LINE_END = re.compile(r"\r\r?\n|\r")


def text_of(data: bytes) -> str | None:
    """With `\\n` for every line end. None if it is in none of the encodings."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    # The library's ranking can put Windows-1252, which takes almost any bytes, above valid UTF-8 that mixes scripts.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else _LINE_END.sub("\n", str(best))
