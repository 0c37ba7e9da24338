"""`run.json`: what a folder's weights were made from."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from ...analysis.corpus import LabelledTurn
from ...gguf.shipped import ADAPTER, HEAD, SHIPPED, Shipped
from ...schemas.errors import InputError
from .recipe import Recipe

_RECORD = "run.json"


def claim(folder: Path, recipe: Recipe, turns: Sequence[LabelledTurn]) -> None:
    """A checkpoint is of use only to the run that made it, and nobody's weights are written over."""
    data = hashlib.sha256()
    for turn in turns:
        data.update(turn.model_dump_json().encode())
    written = json.dumps(
        asdict(recipe) | {"data": data.hexdigest()}, indent=2, default=lambda path: str(path.resolve())
    )
    if (record := folder / _RECORD).exists():
        earlier = json.loads(record.read_bytes())
        if changed := [name for name, value in json.loads(written).items() if earlier.get(name) != value]:
            raise InputError(f"{folder} holds a run that differs in its {', '.join(changed)}: choose another --out")
    elif folder.exists() and any(not each.name.startswith("stage-") for each in folder.iterdir()):
        raise InputError(f"{folder} is not empty: choose another --out")
    else:
        folder.mkdir(parents=True, exist_ok=True)
        record.write_text(written + "\n")


def model_in(folder: Path) -> Shipped:
    """The engine, base model and prompt that a folder's adapter is for."""
    if not (folder / ADAPTER).is_file():
        raise InputError(f"--from takes shipped or the --out of a finished run, and {folder} holds no adapter")
    recorded = json.loads((folder / _RECORD).read_bytes()) if (folder / _RECORD).exists() else {}
    return replace(SHIPPED["one-pass" if (folder / HEAD).exists() else "jaet"], **recorded.get("model", {}))
