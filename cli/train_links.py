"""`python -m hustings.cli.train_links CORPUS` rebuilds the model of links between arguments."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from ..analysis.arrays import save
from ..analysis.notes.relating import SHIPPED_FILE
from ..schemas.errors import HustingsError, ModelError
from .evaluate_links import with_links
from .terminal import complain, say


def train(corpus: Path, target: Path) -> None:
    if not find_spec("lightgbm"):
        raise ModelError("training needs LightGBM: pip install 'hustings[light-training]'")
    from ..training.relations import fit

    save(fit(with_links(corpus / "train.jsonl"), with_links(corpus / "dev.jsonl")), target)
    say(f"Wrote {target}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the model of links between arguments.")
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder with train and dev, and their relations")
    parser.add_argument("--out", type=Path, default=SHIPPED_FILE, metavar="FILE", help="default: the file that ships")
    options = parser.parse_args()
    try:
        train(options.corpus, options.out)
    except (HustingsError, OSError) as error:
        complain(error)
        parser.exit(1)
