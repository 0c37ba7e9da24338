"""`python -m hustings.cli.train_resolutions DIR` rebuilds the resolution pipeline's light models."""

from pathlib import Path

from ..analysis.resolutions.labelled import read_labelled
from ..analysis.resolutions.models import SHIPPED_FILE, Models
from ..gguf.embedding import open_embedder
from ..gguf.hardware import Hardware
from .folders import cache_folder
from .light_training import rebuild
from .terminal import say


def trained(labelled: Path) -> Models:
    from ..training.resolutions.fitting import fit

    documents = read_labelled(labelled)
    with open_embedder(cache_folder(), Hardware(report=say)) as embedder:
        say(f"Training on {sum(len(document.labels) for document in documents):,} paragraphs, in both languages")
        return fit(documents, embedder)


if __name__ == "__main__":
    rebuild("the resolution pipeline's light models", "the task's JSON, with translations", SHIPPED_FILE, trained)
