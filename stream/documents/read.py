"""A file of any format, known by its content, into a resolution."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

from pydantic import ValidationError

from ...schemas.errors import InputError, explain
from ...schemas.resolutions import Resolution
from ..readers.decoding import decode
from ..readers.source import Source
from . import confined, limits, markdown, task, text, un_res
from .blocks import Block
from .genre import NotAResolution, is_resolution
from .paragraphs import assemble
from .task import Task
from .wrapping import unwrap

_SUFFIX = re.compile(r"(?i)(?<=.)\.(json|txt|text|md|markdown|docx|pdf)$")
_FORMATS = "the task's JSON, UN-RES JSON, text, Markdown, DOCX or PDF"
_OTHER_FORMAT = re.compile(
    rb"(?i)\xd0\xcf\x11\xe0|\{\\rtf|\x89PNG|\xff\xd8\xff|(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)"
)


@dataclass(frozen=True)
class Document:
    resolution: Resolution
    # Where the file was the task's JSON: all of it but its labels.
    task: Task | None = None


def read_resolution(name: str, data: bytes) -> Resolution:
    """Raises InputError."""
    return read_document(name, data).resolution


def read_document(name: str, data: bytes, force: bool = False) -> Document:
    """Raises InputError, which names the file and the cause. With `force`, any text counts as a resolution."""
    try:
        limits.check(len(data), limits.MAX_FILE_BYTES, "bytes")
        # A file's name may hold bytes that are no text.
        document = _read(name, stem(name).encode(errors="replace").decode(), data)
        lengths = [max(len(each.text), len(each.english or "")) for each in document.resolution.paragraphs]
        limits.check(len(lengths), limits.MAX_PARAGRAPHS, "paragraphs")
        limits.check(sum(lengths), limits.MAX_CHARACTERS, "characters")
        if document.task is None and not lengths:
            raise InputError("not a resolution: there are no paragraphs in it")
        if document.task is None and not force and not is_resolution(document.resolution):
            raise NotAResolution(
                "not a resolution in English or French: too few paragraphs open as its clauses do "
                "('Recalling', 'Whereas', '1. Decides', 'Considérant')"
            )
        limits.check(max(lengths, default=0), limits.MAX_PARAGRAPH_CHARACTERS, "characters in one paragraph")
    except ValidationError as error:
        raise InputError(f"{name}: {explain(error)}") from None
    except InputError as error:
        named = str(error).startswith((f"{name}: ", f"{name}, line "))
        raise type(error)(str(error) if named else f"{name}: {error}") from None
    return document


def stem(name: str) -> str:
    """UN symbols hold dots, so only a format's suffix is taken off."""
    return _SUFFIX.sub("", PurePath(name).name)


def _read(name: str, title: str, data: bytes) -> Document:
    if b"%PDF-" in data[:1024]:
        return _assembled(title, unwrap(confined.read("PDF", data)))
    if data.startswith(b"PK\x03\x04"):
        return _assembled(title, unwrap(confined.read("Word", data)))
    if _OTHER_FORMAT.match(data[:200]):
        raise InputError(f"a picture, HTML, XML, RTF, or an old or locked Word file; give {_FORMATS}")
    source = decode(name, data)
    if source.is_json:
        return _from_json(title, source)
    limits.check(len(source.text), limits.MAX_CHARACTERS, "characters")
    limits.check(len(source.text.splitlines()), 2 * limits.MAX_LINES, "lines, blank ones included")
    return _assembled(title, (markdown if markdown.recognises(source.text) else text).read(source.text))


def _from_json(title: str, source: Source) -> Document:
    if re.search(r"(?i)(?<!\\)(?:\\\\)*+\\ud[89a-f]", re.sub(r"(?i)\\ud[89ab]..\\ud[c-f]..", "", source.text)):
        raise InputError("it holds half of a \\u escape pair, which is no character")
    values = [value for _, value in source.values]
    values = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if un_res.recognises(values):
        return _assembled(title, un_res.read(values))
    if not values or not task.recognises(values[0]):
        raise InputError("JSON, but not a resolution: it has neither the task's body.paragraphs nor UN-RES's text_fr")
    if len(values) > 1:
        raise InputError(f"it holds {len(values)} documents; put each in a file of its own")
    return Document(*task.read(title, values[0]))


def _assembled(title: str, blocks: Iterable[Block]) -> Document:
    composed = [replace(block, text=unicodedata.normalize("NFC", block.text)) for block in blocks if block.text]
    limits.check(len(composed), limits.MAX_LINES, "lines")
    return Document(assemble(title, composed))
