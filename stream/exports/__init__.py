"""Tagged turns as files for other programs. A format is one module here, and one line in FORMATS."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module

from ...schemas.side_stream import Noted

Writer = Callable[[Iterable[Noted]], Iterator[bytes]]


@dataclass(frozen=True)
class Format:
    module: str
    suffix: str
    media_type: str
    # Whether it shows the turns' notes, and whether one file can hold several debates.
    noted: bool = False
    several: bool = True
    # Whether it holds a desk's work alone, of which a file that is only annotated has none.
    worked: bool = False

    def write(self, turns: Iterable[Noted]) -> Iterator[bytes]:
        """The file in parts, each as soon as it is ready. A debate's turns are together, and in order."""
        writer: Writer = import_module(
            f".{self.module}", __package__
        ).write  # some need a library that is slow to import
        return writer(turns)

    @property
    def binary(self) -> bool:
        return self.suffix in (".zip", ".spacy")


FORMATS = {
    "jsonl": Format("json_lines", ".jsonl", "application/x-ndjson"),
    "inline": Format("inline", ".txt", "text/plain"),
    "conll": Format("conll", ".conll", "text/plain"),
    "brat": Format("brat", ".zip", "application/zip", noted=True),
    "csv": Format("table", ".csv", "text/csv", noted=True),
    "vtt": Format("vtt", ".vtt", "text/vtt", several=False),
    "aif": Format("aif", ".json", "application/json", noted=True),
    "html": Format("report", ".html", "text/html", noted=True, several=False),
    "docbin": Format("docbin", ".spacy", "application/octet-stream", noted=True),
    "queue": Format("queue", ".queue.csv", "text/csv", worked=True),
    "claimreview": Format("claim_review", ".claimreview.json", "application/ld+json", worked=True),
    "training": Format("training", ".training.jsonl", "application/x-ndjson", worked=True),
}
