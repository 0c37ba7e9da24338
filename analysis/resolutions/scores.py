"""The shared task's five scores, as its organisers compute them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from ...schemas.resolutions import ParagraphType
from .labelled import Labels


@dataclass(frozen=True)
class TaskScores:
    type_macro: float
    tag_micro: float
    tag_macro: float
    pair_f1: float
    relation_f1: float


class _Tally:
    def __init__(self) -> None:
        self.true: Counter[Hashable] = Counter()
        self.given: Counter[Hashable] = Counter()
        self.right: Counter[Hashable] = Counter()

    def add(self, true: Iterable[Hashable], given: Iterable[Hashable]) -> None:
        true, given = set(true), set(given)
        self.true.update(true)
        self.given.update(given)
        self.right.update(true & given)

    def f1(self, label: Hashable) -> float:
        return 2 * self.right[label] / (self.true[label] + self.given[label] or 1)

    def micro(self) -> float:
        return 2 * self.right.total() / (self.true.total() + self.given.total() or 1)


def score(truth: Sequence[Sequence[Labels]], answers: Sequence[Sequence[Labels]]) -> TaskScores:
    """Both hold each document's paragraphs, in the same order."""
    types, tags, pairs, relations = _Tally(), _Tally(), _Tally(), _Tally()
    for document, answer in zip(truth, answers, strict=True):
        pairs.add(_pairs(document), _pairs(answer))
        for true, given in zip(document, answer, strict=True):
            types.add([true.type], [given.type])
            tags.add(true.tags, given.tags)
            for number in true.matched_paras.keys() & given.matched_paras.keys():
                relations.add([true.matched_paras[number]], [given.matched_paras[number]])
    weighted = sum(count * relations.f1(relation) for relation, count in relations.true.items())
    return TaskScores(
        type_macro=fmean(map(types.f1, get_args(ParagraphType))),
        tag_micro=tags.micro(),
        tag_macro=fmean([tags.f1(code) for code in tags.true | tags.given] or [0]),
        pair_f1=pairs.micro(),
        relation_f1=weighted / (relations.true.total() or 1),
    )


def _pairs(document: Sequence[Labels]) -> set[frozenset[int]]:
    return {frozenset((labels.para_number, other)) for labels in document for other in labels.matched_paras}
