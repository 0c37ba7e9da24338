"""Labelled turns from a file or a folder, in any of the formats that `train` reads."""

from collections.abc import Mapping
from pathlib import Path

from ....analysis.corpus import LabelledTurn, read_corpus
from ....schemas.errors import InputError
from . import brat, conll, inline
from .labels import Labels

_READERS = {".ann": brat.read, ".conll": conll.read, ".bio": conll.read, ".txt": inline.read}


def read_labelled(path: Path, renames: Mapping[str, str]) -> list[LabelledTurn]:
    """A layer that has no span anywhere in the source is taken as unmarked, and not as empty."""
    labels, turns = Labels(renames), []
    for file in _files(path):
        if file.suffix.lower() == ".jsonl":
            turns += read_corpus(file)
        elif read := _READERS.get(file.suffix.lower()):
            turns += read(file, labels)
        else:
            raise InputError(f"{file}: labelled turns are in .jsonl, .ann (brat), .conll or .txt (inline tags) files")
    lacking = {
        f"{layer}_complete": False for layer in ("arguments", "entities") if not any(getattr(t, layer) for t in turns)
    }
    if len(lacking) == 2:
        raise InputError(f"{path}: there are no labelled spans in it")
    return [turn.model_copy(update=lacking) for turn in turns if turn.text.strip()]


def _files(path: Path) -> list[Path]:
    """A text that has a brat file beside it is read through that file."""
    path.stat()
    if path.is_dir():
        found = (file for file in sorted(path.rglob("[!.]*")) if file.suffix.lower() in (".jsonl", *_READERS))
        named = [file for file in found if file.stem.upper() not in ("README", "LICENSE", "LICENCE")]
    else:
        named = [path]
    annotated = (file.with_suffix(".ann") if file.suffix == ".txt" else file for file in named)
    return list(dict.fromkeys(ann if ann.exists() else file for file, ann in zip(named, annotated, strict=True)))
