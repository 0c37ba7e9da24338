"""Where each input's result goes, so that no file is lost."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...schemas.errors import InputError
from .read import stem

# Opens the document's `think`, in JSON and in the page, and so tells an earlier result from anyone else's file.
SIGNATURE = "Analysed by Hustings"


class Outputs:
    def __init__(self, folder: Path, suffix: str, inputs: Sequence[Path]) -> None:
        self._folder, self._suffix = folder, suffix
        self._inputs = {_identity(path) for path in inputs}
        # Keyed in lower case, as macOS and Windows compare names. A JSON input has first call on its own name.
        self._owners = {
            (stem(path.name) + suffix).lower(): path
            for path in reversed(inputs)
            if path.suffix.lower() == ".json" and path.exists()
        }

    def claim(self, source: Path) -> Path:
        """`a.json` for `a.pdf`, or `a.pdf.json` if another input has that. Raises InputError."""
        usual = stem(source.name) + self._suffix
        names = [source.name if source.name.lower() == usual.lower() else usual]
        if source.suffix.lower() != ".json":
            names.append(source.name + self._suffix)
        for name in names:
            if self._owners.setdefault(name.lower(), source) == source:
                return self._checked(source, self._folder / name)
        other = self._owners[names[-1].lower()]
        raise InputError(f"{source}: {other} also goes to {self._folder / names[-1]}; rename one, or run them apart")

    def _checked(self, source: Path, target: Path) -> Path:
        if not target.exists():
            return target
        if _identity(target) in self._inputs:
            raise InputError(f"{source}: its result would overwrite the input {target}; choose another --out")
        if not target.is_file() or ((earlier := target.read_bytes()) and SIGNATURE.encode() not in earlier):
            raise InputError(f"{source}: {target} exists, and is no earlier result; move it, or choose another --out")
        return target


def write(target: Path, text: str) -> None:
    """Whole or not at all."""
    draft = target.with_name(f".hustings-{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def distinct(paths: Sequence[Path]) -> list[Path]:
    """A file that is named twice is read once."""
    return list({path.absolute(): path for path in paths}.values())


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every link to a file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
