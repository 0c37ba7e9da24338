"""Ridge regression for the heads."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...analysis.resolutions.heads import HABITS, Heads, Inputs, word_keys
from ...analysis.resolutions.inventory import EDUCATION
from ...analysis.resolutions.labelled import Labels
from ...analysis.resolutions.reading import Reading
from ...gguf.llama import Floats

# The noisier an output, the harder it is pulled towards its mean.
_PENALTIES = np.array([3] + [6] * len(HABITS) + [1] * len(EDUCATION))


def tag_targets(labels: Sequence[Labels]) -> Floats:
    return np.array([[tag.code in paragraph.tags for tag in EDUCATION] for paragraph in labels], np.float32)


def _targets(labels: Sequence[Labels]) -> Floats:
    places = {paragraph.para_number: place for place, paragraph in enumerate(labels)}
    habits = np.zeros((len(labels), len(HABITS)), np.float32)
    for later, paragraph in enumerate(labels):
        for number, relation in paragraph.matched_paras.items():
            earlier = places[number]
            adjacent, alike = later - earlier == 1, paragraph.type == labels[earlier].type
            modifying = alike * (1 if relation == "modifying" else -1)
            habits[later] += [adjacent, 0, not alike, 0, modifying, 0]
            habits[earlier] += [0, adjacent, 0, not adjacent, 0, modifying]
    operative = [{"operative": 1, "preambular": -1, None: 0}[paragraph.type] for paragraph in labels]
    return np.column_stack([operative, habits.clip(-2, 2), tag_targets(labels)]).astype(np.float32)


def fit_heads(readings: Sequence[Reading], labels: Sequence[Sequence[Labels]]) -> Heads:
    texts = [text for reading in readings for text in reading.texts]
    spread = Counter(key for text in texts for key in word_keys(text))
    keys = sorted(key for key, count in spread.items() if count > 1)
    rarity = 1 + np.log((1 + len(texts)) / np.array([1 + spread[key] for key in keys], np.float32))
    inputs = Inputs(np.array(keys, np.uint32), rarity, np.concatenate([it.vectors for it in readings]).mean(axis=0))
    parts = [inputs.rows(reading.texts, reading.vectors) for reading in readings]
    own = np.concatenate([rows for rows, _ in parts])
    around = np.concatenate([np.tile(document, (len(rows), 1)) for rows, document in parts])
    targets = np.concatenate([_targets(document) for document in labels])
    # There are fewer paragraphs than inputs, so the dual form is the smaller system.
    kernel, bias, dual = own @ own.T + around @ around.T, targets.mean(axis=0), np.zeros_like(targets)
    for penalty in np.unique(_PENALTIES):
        outputs = penalty == _PENALTIES
        dual[:, outputs] = np.linalg.solve(kernel + penalty * np.eye(len(kernel)), (targets - bias)[:, outputs])
    return Heads(inputs.keys, inputs.rarity, inputs.centre, own.T @ dual, around.T @ dual, bias)
