"""Inputs of any format, read into debates."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath

from ...schemas.errors import InputError
from ...schemas.speech import Speech
from .formats import FORMATS, recognise
from .fragments import Fragment
from .source import Source
from .turns import assemble, speaker_names


@dataclass(frozen=True)
class Transcript:
    debate: str
    # The file's name, for messages.
    source: str
    turns: list[Speech]


def read(
    sources: Iterable[Source], input_format: str | None = None, renames: Mapping[str, str] | None = None
) -> list[Transcript]:
    """One transcript a source, or one for each value in its debate column. Raises InputError."""
    new_names = {old.casefold(): new for old, new in (renames or {}).items()}
    heard: dict[str, str] = {}
    ids: dict[str, Iterator[int]] = {}
    transcripts: list[Transcript] = []
    for source in sources:
        before = len(transcripts)
        for title, fragments in _debates(source, input_format).items():
            names = speaker_names(fragments)
            heard |= {label.casefold(): name for alias, name in names.items() for label in (alias, name)}
            if turns := assemble(fragments, _renamed(names, new_names)):
                debate = _new_id(title or PurePath(source.name).stem, ids)
                transcripts.append(Transcript(debate, source.name, turns))
        if len(transcripts) == before:
            raise source.fault(None, "there is no speech in it")
    for old in renames or {}:
        if old.casefold() not in heard:
            speakers = ", ".join(map(repr, list(dict.fromkeys(filter(None, heard.values())))[:20])) or "all unnamed"
            raise InputError(f"--speaker: nobody is called {old!r}; the speakers are {speakers}")
    return transcripts


def _debates(source: Source, input_format: str | None) -> dict[str, list[Fragment]]:
    name = input_format or recognise(source)
    debates = defaultdict(list)
    for fragment in FORMATS[name].read(source):
        debates[fragment.debate].append(fragment)
    if source.debate_column and "" in debates:
        raise source.fault(None, f"--debate-column needs a table or JSON turns, and this file reads as {name}")
    return debates


def _renamed(names: Mapping[str, str], new_names: Mapping[str, str]) -> dict[str, str]:
    """A new name for one of a person's labels holds for all of them."""
    people = {name: new_names[key] for label, name in names.items() if (key := label.casefold()) in new_names}
    return {
        label: new_names.get(label.casefold(), new_names.get(name.casefold(), people.get(name, name)))
        for label, name in names.items()
    }


def _new_id(title: str, taken: dict[str, Iterator[int]]) -> str:
    stem = re.sub(r"[^\w.-]+", "-", unicodedata.normalize("NFC", title)).strip(".-")[:118] or "debate"
    debate = stem
    while debate in taken:
        debate = f"{stem}-{next(taken[stem])}"
    taken[debate] = count(2)
    return debate
