"""The experiments' results, as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from ...analysis.intervals import interval, resampled
from ...analysis.scores import score
from ...schemas.printing import figure
from ...schemas.spans import ARGUMENTS, ENTITIES, LAYERS
from .lab import Row

# The layers whose labels are paired, and whether they are typed.
_MEASURES = {
    "Arguments untyped": (("arguments",), False),
    "typed": (("arguments",), True),
    "Entities typed": (("entities",), True),
    "Joint untyped": (LAYERS, False),
    "Joint typed": (LAYERS, True),
}
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d)\d(?!\d)")


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))
    return "\n".join([f"**{title}**", "", *lines])


def compared(title: str, rows: Sequence[Row]) -> str:
    """Beside an F1 stands its interval, or after the first row, the interval of its gain on that row."""
    cells, first = [], {}
    for row in rows:
        cells.append([row.name])
        for name, (layers, typed) in _MEASURES.items():
            if not set(layers) <= set(row.layers):
                cells[-1].append("")
                continue
            by_seed = np.array([resampled(row.gold, found, layers, typed) for found in row.runs])
            scores = by_seed.mean(axis=0)
            if row is rows[0]:
                first[name], (low, high) = scores, interval(scores)
                within = f"({low:.3f} to {high:.3f})"
            else:
                within = "[{:+.3f}, {:+.3f}]".format(*interval(scores - first[name]))
            seeds = f" sd {by_seed[:, 0].std(ddof=1):.3f}" if len(row.runs) > 1 else ""
            cells[-1].append(f"{scores[0]:.3f} {within}{seeds}")
        rates = [score(row.gold, found).before_repair for found in row.runs]
        cells[-1].append(f"{fmean(rate.tpr for rate in rates):.2f}, {fmean(rate.twr for rate in rates):.2f}")
    size = f"{len(rows[0].gold):,} turns, {sum(len(turn.text.split()) for turn in rows[0].gold):,} words"
    return _table(f"{title} ({size})", ["", *_MEASURES, "TPR, TWR"], cells)


def by_label(rows: Sequence[Row]) -> str:
    cells, labels = [], ARGUMENTS + ENTITIES
    for row in rows:
        scores = score(row.gold, row.runs[0])
        f1 = (figure(scores.labels[label].f1 if label in scores.labels else None) for label in labels)
        cells.append([row.name, *f1, ", ".join(figure(scores.calibration[layer]) for layer in LAYERS)])
    return _table("F1 by label, and calibration error", ["", *labels, "ECE: arguments, entities"], cells)


def by_decade(rows: Sequence[Row]) -> str:
    """By the year in a debate's name."""
    cells = []
    for row in rows:
        decades = defaultdict(list)
        for turn, found in zip(row.gold, row.runs[0], strict=True):
            year = _YEAR.search(str(turn.debate))
            decades[f"{year[1]}0s" if year else "undated"].append((turn, found))
        for decade, cases in sorted(decades.items()):
            gold, predicted = zip(*cases, strict=True)
            f1 = (figure(resampled(gold, predicted, *measure)[0]) for measure in _MEASURES.values())
            cells.append([f"{row.name}, {decade}", f"{len(cases):,}", *f1])
    return _table("F1 by decade", ["", "Turns", *_MEASURES], cells)
