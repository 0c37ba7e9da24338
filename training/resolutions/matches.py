"""Fits the confidence in a match between a text and a tag's name.

statements.tsv holds invented statements, model-labelled with the general inventory. A third of them fit no tag.
"""

from pathlib import Path
from typing import get_args

import numpy as np

from ...analysis.resolutions.glosses import glosses
from ...analysis.resolutions.inventory import EDUCATION, GENERAL
from ...analysis.resolutions.matching import Centres, match_features
from ...analysis.resolutions.reading import Embeds, embed
from ...analysis.resolutions.retrieval import Names, Retriever
from ...analysis.resolutions.settings import LEARNED
from ...analysis.resolutions.vectors import logistic
from ...analysis.resolutions.wording import Language, languages
from ...gguf.llama import Floats


def fit_match(embedder: Embeds, english: Floats, french: Floats) -> tuple[Centres, Floats]:
    """`english` and `french` are embeddings of the same paragraphs of resolutions."""
    rows = [line.split("\t") for line in Path(__file__).with_name("statements.tsv").read_text("utf-8").splitlines()]
    texts = [text for _, text in rows]
    truth = np.array([[tag.code in codes.split() for tag in GENERAL] for codes, _ in rows])
    vectors, written_in = embed(embedder, texts), [languages([text])[0] for text in texts]
    general, education = (Retriever(embedder, inventory).names(LEARNED) for inventory in (GENERAL, EDUCATION))
    # Tags' names are short, and e5 embeds a few words differently from a paragraph.
    phrases = {language: embed(embedder, list(glosses(language).values())) for language in get_args(Language)}
    centres = Centres(
        _between(vectors, english),
        _between(general.prototypes, education.prototypes),
        _between(general.categories, education.categories),
        _translation(np.vstack([french, phrases["fr"]]), np.vstack([english, phrases["en"]])),
    )
    # Parts of the inventory show texts whose own tag is missing, as it often is from a user's short list.
    features, targets = [], []
    for parts in (1, 1, 3, 8):
        for part in (slice(first, None, parts) for first in range(parts)):
            names = Names(general.prototypes[part], general.categories[part], general.words[part])
            features.append(np.concatenate(list(match_features(texts, written_in, vectors, names, centres))))
            targets.append(truth[:, part].ravel())
    return centres, _logistic_regression(np.concatenate(features), np.concatenate(targets))


def _between(general: Floats, education: Floats) -> Floats:
    """A centre too near to education would hide that subject."""
    return np.array(0.75 * general.mean(axis=0) + 0.25 * education.mean(axis=0), np.float32)


def _translation(french: Floats, english: Floats) -> Floats:
    """Ridge regression that is pulled towards changing nothing but the mean, as education is all that it sees."""
    source, target, same = french - french.mean(axis=0), english - english.mean(axis=0), np.eye(french.shape[1])
    weights = same + np.linalg.solve(source.T @ source + 0.2 * same, source.T @ (target - source))
    return np.vstack([weights, english.mean(axis=0) - french.mean(axis=0) @ weights]).astype(np.float32)


def _logistic_regression(features: Floats, targets: Floats) -> Floats:
    """By Newton's method. The bias comes last."""
    rows = np.column_stack([features, np.ones(len(features), np.float32)])
    weights = np.zeros(rows.shape[1], np.float32)
    for _ in range(25):
        chances = logistic(rows @ weights)
        weights += np.linalg.solve((rows.T * chances * (1 - chances)) @ rows, rows.T @ (targets - chances))
    return weights
