"""The options and inputs that `turns`, `annotate` and `replay` share."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..schemas.errors import InputError
from ..schemas.speech import MAX_SPEAKER_CHARACTERS
from ..stream.readers.decoding import decode
from ..stream.readers.formats import FORMATS
from ..stream.readers.source import Source
from ..stream.readers.transcript import Transcript, read

# The wordiest format, Amazon Transcribe's, takes about 5 MB an hour.
MAX_FILE_BYTES = 100_000_000

_ALIASES = {"jsonl": "json", "tsv": "csv", "txt": "text", "webvtt": "vtt", "whisperx": "whisper", "xml": "hansard"}
_ALIASES |= dict.fromkeys(["plain", "rev", "otter"], "text")


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a transcript, a folder of them, or - for standard input"
    )
    parser.add_argument(
        "--input-format",
        choices=FORMATS,
        type=lambda name: _ALIASES.get(name.lower(), name.lower()),
        metavar="FORMAT",
        help=f"one of {', '.join(FORMATS)} (default: recognised from the content)",
    )
    parser.add_argument(
        "--speaker",
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="rename a speaker, as in 'SPEAKER_00=Ana Ruiz'; '=NEW' names the unnamed; may be repeated",
    )
    parser.add_argument(
        "--debate-column", metavar="NAME", help="split a table or JSON turns into debates by this column"
    )


def read_transcripts(options: argparse.Namespace) -> list[Transcript]:
    """Raises InputError, naming the file, the line and the cause."""
    renames = dict(map(_rename, options.speaker))
    sources = (source for name in options.files for source in _sources(name, options.debate_column))
    return read(sources, options.input_format, renames)


def _rename(option: str) -> tuple[str, str]:
    old, equals, new = option.partition("=")
    if not equals or len(new) > MAX_SPEAKER_CHARACTERS or not new.isprintable():
        raise InputError(f"--speaker takes OLD=NEW, where NEW is at most {MAX_SPEAKER_CHARACTERS} printable characters")
    return old.strip(), new.strip()


def _sources(name: str, debate_column: str | None) -> Iterator[Source]:
    if name == "-":
        yield decode("stdin", _contents("stdin", sys.stdin.buffer), debate_column)
        return
    try:
        for path in _files(Path(name)):
            with path.open("rb") as file:
                yield decode(str(path), _contents(str(path), file, os.fstat(file.fileno()).st_size), debate_column)
    except OSError as error:
        raise InputError(f"{error.filename or name}: {error.strerror}") from None


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and file.stem.upper() not in ("README", "LICENSE", "LICENCE")
        and file.name not in ("Thumbs.db", "desktop.ini")
    ]
    if not files:
        raise InputError(f"{path}: there are no transcripts in this folder")
    return files


def _contents(name: str, file: BinaryIO, known_size: int = 0) -> bytes:
    if known_size > MAX_FILE_BYTES or len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB; split it into smaller files")
    return data
