"""The paper's ablations, and one for each of our own departures from it."""

from dataclasses import replace

from .settings import PAPER, Settings


def ablations(settings: Settings, *, generator: bool) -> dict[str, Settings]:
    """Only those that can change something: the learned chooser holds no debates."""
    varied = {
        "prototypes of the code alone": replace(settings, prototypes="code"),
        "no labelled examples": replace(settings, examples=0, trained=False),
        "no closed-set filter": replace(settings, closed_set=False),
        "no cap for each dimension": replace(settings, most_per_dimension=settings.most_tags),
        "no debate": replace(settings, debate=False) if generator else settings,
        "the paper's type rule": replace(settings, types=PAPER.types),
        "the paper's 40 retrieved tags": replace(settings, retrieved=PAPER.retrieved),
        "the paper's tag caps": replace(
            settings, most_tags=PAPER.most_tags, most_per_dimension=PAPER.most_per_dimension
        ),
        "the paper's relation settings": replace(
            settings, window=PAPER.window, similar=PAPER.similar, link_threshold=PAPER.link_threshold
        ),
    }
    return {name: changed for name, changed in varied.items() if changed != settings}
