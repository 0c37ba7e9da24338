"""The numbers that Word draws before paragraphs. They are not in the text, and python-docx does not count them."""

import re
from collections.abc import Sequence
from typing import Any

_NAMESPACES = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


class Numbering:
    """Ask for each paragraph's label once, in the document's order."""

    def __init__(self, document: Any) -> None:
        parts = [
            link.target_part.element for link in document.part.rels.values() if link.reltype.endswith("/numbering")
        ]
        self._lists = {_value(each, "@w:numId"): each for part in parts for each in _all(part, "w:num")}
        self._schemes = {
            _value(each, "@w:abstractNumId"): each for part in parts for each in _all(part, "w:abstractNum")
        }
        # Lists that share a scheme count on from each other, unless one sets its own start.
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def label(self, elements: Sequence[Any]) -> str:
        """For a paragraph, followed by its styles: the first to name a list or a level decides."""
        list_id, depth = (
            next(filter(None, (_value(each, f"w:pPr/w:numPr/w:{name}/@w:val") for each in elements)), "0")
            for name in ("numId", "ilvl")
        )
        if list_id not in self._lists:
            return ""
        level, own = int(depth), self._lists[list_id]
        scheme = _value(own, "w:abstractNumId/@w:val")

        def setting(at: int, name: str) -> str:
            path = f"w:lvl[@w:ilvl='{at}']/w:{name}/@w:val"
            return _value(own, f"w:lvlOverride/{path}") or _value(self._schemes.get(scheme, own), path)

        counts = {at: count for at, count in self._counts.get(scheme, {}).items() if at <= level}
        restart = _value(own, f"w:lvlOverride[@w:ilvl='{level}']/w:startOverride/@w:val")
        if restart and (list_id, level) not in self._begun:
            counts[level] = int(restart)
        else:
            counts[level] = counts[level] + 1 if level in counts else int(setting(level, "start") or 1)
        self._counts[scheme] = counts
        self._begun.add((list_id, level))
        if setting(level, "numFmt") == "bullet":
            return "-"

        def number(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            return _written(counts.get(at, 1), setting(at, "numFmt"))

        label = re.sub(r"%(\d)", number, setting(level, "lvlText"))
        return f"{label}." if label.isalnum() else label


def _written(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number < 100:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + _ONES[number % 10]
    else:
        text = "" if style == "none" else str(number)
    return text.upper() if style.startswith("upper") else text


def _all(element: Any, path: str) -> Any:
    from lxml import etree

    # python-docx's elements know the prefix and refuse the argument; those that it has no class for need it.
    return etree._Element.xpath(element, path, namespaces=_NAMESPACES)


def _value(element: Any, path: str) -> str:
    return str(_all(element, f"string({path})"))
