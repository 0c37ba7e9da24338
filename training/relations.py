"""Trains the model of links between arguments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..analysis.corpus import LabelledTurn
from ..analysis.notes.labelled import Links, link_scores, recent_turns
from ..analysis.notes.pairs import Pair, candidates, features, rivalry
from ..analysis.notes.relating import LinkModel, chance, chosen
from ..gguf.llama import Floats
from ..schemas.notes import RELATIONS
from .boosting import as_arrays, boost

_SETTINGS = {"learning_rate": 0.1, "num_leaves": 40, "min_data_in_leaf": 60, "feature_fraction": 0.5}
_FOLDS = 2


@dataclass(frozen=True)
class _Table:
    """Each turn that has any candidates: its place in the corpus, and its pairs. Then a row for every pair."""

    turns: list[tuple[int, list[Pair]]]
    rows: Floats
    labels: list[str | None]

    @classmethod
    def of(cls, turns: Sequence[LabelledTurn], links: Links) -> _Table:
        windows = enumerate(recent_turns(turns, turns))
        found = [(at, window, candidates(window)) for at, window in windows if turns[at].arguments_complete]
        paired = [(at, pairs) for at, _, pairs in found if pairs]
        labels = [links.get(((at, p.source), (at - p.back, p.target))) for at, pairs in paired for p in pairs]
        return cls(paired, np.vstack([features(window, pairs) for _, window, pairs in found if pairs]), labels)

    def by_turn(self, values: Floats) -> list[Floats]:
        return np.split(values, np.cumsum([len(pairs) for _, pairs in self.turns])[:-1])

    def among_rivals(self, logits: Floats) -> Floats:
        rivals = [rivalry(pairs, own) for (_, pairs), own in zip(self.turns, self.by_turn(logits), strict=True)]
        return np.hstack([self.rows, np.vstack(rivals)])


def fit(train: tuple[Sequence[LabelledTurn], Links], dev: tuple[Sequence[LabelledTurn], Links]) -> LinkModel:
    """The trees learn from `train`. `dev` sets the three thresholds."""
    table = _Table.of(*train)
    linked = np.array([label is not None for label in table.labels])
    # The second trees must learn from first scores like those of unseen debates.
    unseen, folds = np.zeros(len(linked), np.float32), np.arange(len(linked)) * _FOLDS // len(linked)
    for held in (folds == fold for fold in range(_FOLDS)):
        unseen[held] = boost(table.rows[~held], linked[~held], 120, **_SETTINGS).predict(
            table.rows[held], raw_score=True
        )
    attacks = np.array([label == "attack" for label in table.labels if label])
    model = LinkModel(
        as_arrays(boost(table.rows, linked, 150, **_SETTINGS)),
        as_arrays(boost(table.among_rivals(unseen), linked, 80, **_SETTINGS | {"num_leaves": 24})),
        as_arrays(boost(table.rows[linked], attacks, 120, **_SETTINGS | {"num_leaves": 12, "min_data_in_leaf": 30})),
        np.array([1, 1, 0.5], np.float32),
    )
    return replace(model, least=_thresholds(model, _Table.of(*dev), dev[1]))


def _thresholds(model: LinkModel, table: _Table, truth: Links) -> Floats:
    """Links across turns, and attacks, are rare, and F1 over all links would do without them. Each has its own."""
    chances = table.by_turn(chance(model.among.logits(table.among_rivals(model.alone.logits(table.rows)[:, 0]))))
    attacks, least = table.by_turn(chance(model.attack.logits(table.rows))), model.least.copy()

    def scored(place: int, value: float, measure: str) -> float:
        least[place], found = value, Links()
        for (at, pairs), own, against in zip(table.turns, chances, attacks, strict=True):
            for pair, odds in ((pairs[kept], against[kept]) for kept in chosen(pairs, own, least)):
                found[(at, pair.source), (at - pair.back, pair.target)] = RELATIONS[int(odds >= least[2])]
        return link_scores(truth, found)[measure]

    for place, measure in enumerate(("link", "across turns", "attack")):
        least[place] = max((scored(place, value, measure), value) for value in np.arange(0.04, 0.7, 0.02).tolist())[1]
    return least
