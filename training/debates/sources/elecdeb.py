"""Rebuilds our corpus from the ElecDeb60to20 release: its texts and arguments, with our splits and entities."""

import csv
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from ....analysis.corpus import LabelledTurn
from ....schemas.errors import InputError
from ....schemas.spans import WORD, Span
from . import brat
from .labels import Labels

SPLITS = ("train", "dev", "test")
# A row a turn: its debate's name and split, a checksum of its words, and its entities as `first word:count:label`.
_ENTITIES = Path(__file__).with_name("elecdeb_entities.tsv")
_COMMIT = "our corpus is from commit 2ae8b4c"
# Few of their arguments were marked.
_SPARSE = "_2020"
_MOST_MISQUOTED = 0.2


def checksum(text: str) -> str:
    return f"{zlib.crc32(' '.join(WORD.findall(text)).encode()):08x}"


def is_release(path: Path) -> bool:
    return path.is_dir() and bool(_debates().keys() & {file.stem for file in path.rglob("*.ann")})


def rebuilt(release: Path, split: str, report: Callable[[str], None]) -> list[LabelledTurn]:
    """Says what it could not rebuild, as another commit's files may differ from those that we labelled."""
    files: dict[str, list[Path]] = defaultdict(list)
    for file in sorted(release.rglob("*_*.*")):
        files[file.name].append(file)
    turns, absent = list[LabelledTurn](), []
    for debate, (its_split, entities) in _debates().items():
        if its_split != split:
            continue
        pairs = [(spans, text) for spans in files[f"{debate}.ann"] for text in files[f"{debate}.txt"]]
        if not pairs:
            absent.append(debate)
            continue
        document = min((brat.Document(*pair) for pair in pairs), key=lambda each: each.misquoted_share)
        if document.misquoted_share > _MOST_MISQUOTED:
            raise InputError(f"{document.misquoted[0]}: {debate}.txt has other words at those offsets; {_COMMIT}")
        if document.misquoted:
            report(f"{debate}: left out {len(document.misquoted)} spans whose offsets hold other words")
        turns += (_with_entities(turn, debate, entities) for turn in document.turns(Labels({}), running_on=True))
    if absent:
        report(f"{split}: {release} lacks the .txt or the .ann of {', '.join(absent)}; {_COMMIT}")
    if unknown := sum(not turn.entities_complete for turn in turns):
        report(f"{split}: {unknown:,} of {len(turns):,} turns differ from those we labelled, and have no entities")
    return turns


def _with_entities(turn: LabelledTurn, debate: str, known: dict[str, str]) -> LabelledTurn:
    listed, words = known.get(checksum(turn.text)), [word.span() for word in WORD.finditer(turn.text)]
    entities = tuple(
        Span(start=words[int(first)][0], end=words[int(first) + int(count) - 1][1], label=label)
        for first, count, label in (entity.split(":") for entity in (listed or "").split())
    )
    complete = {"arguments_complete": not debate.endswith(_SPARSE), "entities_complete": listed is not None}
    return turn.model_copy(update={"debate": debate, "entities": entities, **complete})


def _debates() -> dict[str, tuple[str, dict[str, str]]]:
    """Each one's split, and its turns' entities by their checksum."""
    debates: dict[str, tuple[str, dict[str, str]]] = {}
    with _ENTITIES.open(encoding="ascii", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            debates.setdefault(row["debate"], (row["split"], {}))[1][row["checksum"]] = row["entities"]
    return debates
