"""The everyday words for each education tag, in English and French. They stand in where labelled examples are few."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ...gguf.llama import Floats
from .inventory import EDUCATION
from .wording import Language, stems

_LETTERS, _LONGEST_PHRASE = 7, 6


@cache
def glosses(language: Language) -> dict[str, str]:
    """For each code that has any, its phrases with commas between."""
    rows = (line.split("\t") for line in Path(__file__).with_name("glosses.tsv").read_text("utf-8").splitlines())
    return {code: english if language == "en" else french for code, english, french in rows}


@cache
def _index(language: Language) -> dict[tuple[str, ...], list[tuple[int, str]]]:
    index = defaultdict(list)
    for column, tag in enumerate(EDUCATION):
        for phrase in filter(None, glosses(language).get(tag.code, "").split(", ")):
            index[tuple(stems(phrase, _LETTERS))].append((column, phrase))
    return dict(index)


def phrases_in(text: str, language: Language) -> list[tuple[int, str]]:
    """The phrases that the text has, whatever their endings, each with its tag's place in the inventory."""
    said, index = stems(text, _LETTERS), _index(language)
    runs = {tuple(said[at : at + size]) for at in range(len(said)) for size in range(1, _LONGEST_PHRASE + 1)}
    return sorted(found for run in runs & index.keys() for found in index[run])


def mentions(texts: Sequence[str], languages: Sequence[Language]) -> Floats:
    """For each text and education tag, how many of the tag's phrases the text has."""
    counts = np.zeros((len(texts), len(EDUCATION)), np.float32)
    for row, text, language in zip(counts, texts, languages, strict=True):
        np.add.at(row, [column for column, _ in phrases_in(text, language)], 1)
    return counts
