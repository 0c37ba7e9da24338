"""Varies turns: other names in place of theirs, and the ways in which live captions fall short of a transcript."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

from ...analysis.corpus import LabelledTurn
from ...gguf.casing import lowered
from ...schemas.spans import Span
from .editing import Edit, cut, edited

_NAMES = Path(__file__).with_name("names.tsv")
_MARK = re.compile(r"(?<=\w)[.,;:?!](?= |$)")
_GAP = re.compile(r"(?<=\S) ")
# Kinds that fit only where one of their own stood.
_PARTICULAR = {"adjective", "members", "plural", "address", "provision", "century", "decade", "range", "financial-year"}


class Augmenter:
    def __init__(self, turns: Sequence[LabelledTurn]) -> None:
        self._kinds: dict[tuple[str, str], str] = {}
        # By label, and then by kind or by whether "the" goes before them.
        self._names: dict[tuple[str, str | bool], list[str]] = defaultdict(list)
        with _NAMES.open(encoding="utf-8", newline="") as table:
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
                label, kind, name = row["label"], row["kind"], row["name"]
                self._kinds[label, name] = kind
                self._names[label, kind].append(name)
                if kind not in _PARTICULAR:
                    self._names[label, kind.startswith("the-") or label == "role"].append(name)
        known = {turn.speaker for turn in turns if turn.speaker}
        self._speakers = [*sorted(known), *self._names["person", "full"][: len(known)], "SPEAKER 1", "Speaker 2"]

    def __call__(self, turn: LabelledTurn, random: Random) -> LabelledTurn:
        if random.random() < 0.5:
            turn = turn.model_copy(update={"speaker": random.choice(self._speakers)})
        if random.random() < 0.5:
            swaps = (self._swap(turn.text, entity, random) for entity in turn.entities if random.random() < 0.5)
            turn = edited(turn, _apart([swap for swap in swaps if swap]))
        bare = random.random() < 0.06
        if bare:
            turn = edited(turn, [(*mark.span(), "") for mark in _MARK.finditer(turn.text)])
        if random.random() < (0.7 if bare else 0.1):
            turn = turn.model_copy(update={"text": lowered(turn.text)})
        gaps = [gap.start() for gap in _GAP.finditer(turn.text)][8:]
        return cut(turn, 0, random.choice(gaps)) if len(gaps) > 4 and random.random() < 0.08 else turn

    def _swap(self, text: str, entity: Span, random: Random) -> Edit | None:
        """A name that leaves the sentence whole. Common nouns, such as `debate`, stay."""
        name = text[entity.start : entity.end]
        after_the = text[max(entity.start - 4, 0) : entity.start].lower() == "the "
        kind: str | bool | None = self._kinds.get((entity.label, name))
        if kind is None:
            proper = name[0].isupper() and entity.label != "date"
            if not (after_the if entity.label == "role" else proper):
                return None
            kind = after_the
        others = self._names.get((entity.label, kind))
        return (entity.start, entity.end, random.choice(others)) if others else None


def _apart(edits: list[Edit]) -> list[Edit]:
    """A corpus may hold one name inside another."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        if not kept or kept[-1][1] <= edit[0]:
            kept.append(edit)
    return kept
