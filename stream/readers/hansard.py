"""Hansard as TheyWorkForYou publishes it: `<speech speakername="...">` with paragraphs inside."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from .clock import seconds
from .fragments import Fragment, single_spaced
from .source import Source

if TYPE_CHECKING:
    from lxml.etree import _Element

_SPEECH = re.compile(r"<(\w+:)?(publicwhip|speech)[\s>]", re.IGNORECASE)
_PROCEDURE = re.compile(
    r"(Question (put|agreed|proposed|accordingly|negatived)|Motion made|Amendment (proposed|made)|The House divided"
    r"|Bill (read|accordingly|to be read)|Ordered,|Resolved,|Sitting suspended|House adjourned|The debate stood)"
)


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("<") and _SPEECH.search(source.text) is not None


def read(source: Source) -> Iterator[Fragment]:
    for speech in _parse(source).iter("{*}speech"):
        fields = {str(key).lower(): single_spaced(str(value)) for key, value in speech.attrib.items()}
        if fields.get("nospeaker", "").lower() == "true":
            continue
        speaker = fields.get("speakername") or fields.get("speaker") or ""
        start = None
        # The scraper copies times as Hansard's editors typed them, and a slip there should not cost the day's debate.
        with suppress(ValueError):
            start = seconds(fields.get("time"))
        yield Fragment(single_spaced("".join(_paragraphs(speech))), speaker, start)


def _parse(source: Source) -> _Element:
    from lxml import etree

    # Entities that the file defines are expanded, within libxml2's limit on growth. Nothing outside it is loaded.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]  # the stubs predate this value
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    text = source.text.lstrip()
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        line = (error.lineno or 1) + source.line_at(len(source.text) - len(text)) - 1
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        raise source.fault(line, f"broken XML: {cause}") from None


def _paragraphs(speech: _Element) -> list[str]:
    """Italics are the clerk's notes, but also titles in mid-sentence. A lone `rose—` is all of a member's entry."""
    for block in speech.iter("{*}p", "{*}br", "{*}td", "{*}th", "{*}li"):
        block.tail = " " + (block.tail or "")
    notes = []
    closing = True
    for child in reversed(speech):
        italic = "italic" in (child.get("class") or "")
        closing = closing and italic and not _text(child).strip().endswith("]")
        if closing or (italic and _PROCEDURE.match(_text(child).strip())):
            notes.append(child)
    dropped = set(notes) if len(notes) < len(speech) or (speech.text or "").strip() else set()
    return [speech.text or "", *(("" if child in dropped else _text(child)) + (child.tail or "") for child in speech)]


def _text(element: _Element) -> str:
    return "".join(map(str, element.itertext()))
