"""`python -m hustings.cli.train_resolutions DIR` rebuilds the resolution pipeline's light models."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from ..analysis.arrays import save
from ..analysis.resolutions.labelled import read_labelled
from ..analysis.resolutions.models import SHIPPED_FILE
from ..gguf.embedding import open_embedder
from ..gguf.hardware import Hardware
from ..schemas.errors import HustingsError, ModelError
from .folders import cache_folder
from .terminal import complain, say


def train(labelled: Path, target: Path) -> None:
    if not find_spec("lightgbm"):
        raise ModelError("training needs LightGBM: pip install 'hustings[light-training]'")
    from ..training.resolutions.fitting import fit

    documents = read_labelled(labelled)
    target.parent.mkdir(parents=True, exist_ok=True)
    with open_embedder(cache_folder(), Hardware(report=say)) as embedder:
        say(f"Training on {sum(len(document.labels) for document in documents):,} paragraphs, in both languages")
        save(fit(documents, embedder), target)
    say(f"Wrote {target}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the resolution pipeline's light models.")
    parser.add_argument("labelled", type=Path, metavar="DIR", help="the task's JSON, in French with translations")
    parser.add_argument("--out", type=Path, default=SHIPPED_FILE, metavar="FILE", help="default: the file that ships")
    options = parser.parse_args()
    try:
        train(options.labelled, options.out)
    except (HustingsError, OSError) as error:
        complain(error)
        parser.exit(1)
