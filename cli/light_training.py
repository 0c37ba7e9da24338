"""The command line that the scripts which rebuild light models share."""

import argparse
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from ..analysis.arrays import save
from ..schemas.errors import HustingsError, ModelError
from .terminal import complain, say


def rebuild(what: str, data: str, shipped: Path, fit: Callable[[Path], object]) -> None:
    """`data` describes the folder that `fit` takes."""
    parser = argparse.ArgumentParser(description=f"Train {what}.")
    parser.add_argument("data", type=Path, metavar="DIR", help=data)
    parser.add_argument("--out", type=Path, default=shipped, metavar="FILE", help="default: the file that ships")
    options = parser.parse_args()
    try:
        if not find_spec("lightgbm"):
            raise ModelError("training needs LightGBM: pip install 'hustings[light-training]'")
        options.out.parent.mkdir(parents=True, exist_ok=True)
        save(fit(options.data), options.out)
    except (HustingsError, OSError) as error:
        complain(error)
        parser.exit(1)
    say(f"Wrote {options.out}")
