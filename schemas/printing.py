"""Text for a reader: users' own, made safe to show, and scores."""

import json
import re

# Control characters and bidirectional overrides could redraw the screen. One character stands for one, so offsets hold.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_PRINTABLE = {code: " " if chr(code).isspace() else "\ufffd" for code in _CONTROLS}
# JSON leaves some of those as they are, and also two separators at which many programs end a line.
_ESCAPED = re.compile(f"[{''.join(map(chr, _CONTROLS))}\u2028\u2029]")


def printable(text: str) -> str:
    return text.translate(_PRINTABLE)


def json_line(record: object) -> str:
    return harmless(json.dumps(record, ensure_ascii=False))


def harmless(json_text: str) -> str:
    """The same value when it is parsed, and safe when it is shown."""
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", json_text)


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
