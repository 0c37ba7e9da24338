"""`python -m hustings.cli.train_links DIR` rebuilds the model of links between arguments."""

from pathlib import Path

from ..analysis.notes.relating import SHIPPED_FILE, LinkModel
from .evaluate_links import with_links
from .light_training import rebuild


def trained(corpus: Path) -> LinkModel:
    from ..training.relations import fit

    return fit(with_links(corpus / "train.jsonl"), with_links(corpus / "dev.jsonl"))


if __name__ == "__main__":
    rebuild("the model of links between arguments", "has train and dev, and their relations", SHIPPED_FILE, trained)
