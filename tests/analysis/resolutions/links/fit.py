"""Writes the shipped weights: python tests/analysis/resolutions/links/fit.py CORPUS/train.jsonl

It reads only the `choosing` part. Of the corpus it keeps a mean and 32 axes of variation, and no text.
"""

import random
import sys

import numpy as np
from labels import labelled, spoken
from safetensors.numpy import save_file

from hustings.analysis.resolutions.inventory import GENERAL
from hustings.analysis.resolutions.linking import WEIGHTS, Linker, spoken_vectors
from hustings.analysis.resolutions.pipeline import Pipeline
from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder
from hustings.schemas.resolutions import RELATIONS

AXES, FOR_AXES, UNRELATED = 32, 2_000, 500
# The corpus's statements count as forty unrelated ones to each resolution, beside its own thirty or so.
UNRELATED_WEIGHT = 40 / UNRELATED


def common_directions(vectors):
    """Each main axis is damped until it varies no more than the first that is left out."""
    _, spreads, axes = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return {"mean": vectors.mean(axis=0), "axes": axes[:AXES], "damping": 1 - spreads[AXES] / spreads[:AXES]}


def logistic(rows, truths, counts):
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (counts * chances * (1 - chances)) @ rows
        weights -= np.linalg.solve(curvature, rows.T @ (counts * (chances - truths)))
    return weights


def softmax(rows, classes, penalty=0.1):
    weights, truths = np.zeros((rows.shape[1], len(RELATIONS))), np.eye(len(RELATIONS))[classes]
    for _ in range(3_000):
        odds = np.exp(rows @ weights)
        weights -= (rows.T @ (odds / odds.sum(axis=1, keepdims=True) - truths) + penalty * weights) / len(rows)
    return weights


def fit(embedder, speech, documents):
    vectors = spoken_vectors(embedder, random.Random(0).sample(speech, FOR_AXES + UNRELATED))
    weights, pipeline = common_directions(vectors[:FOR_AXES]), Pipeline(embedder, GENERAL)
    pairs, stances = [], []
    for resolution, statements in documents:
        linker = Linker(embedder, resolution, pipeline.analyse(resolution), weights)
        own = spoken_vectors(embedder, [text for text, _ in statements])
        cases = [(vector, *statement, 1) for vector, statement in zip(own, statements, strict=True)]
        for vector, text, links, count in cases + [(it, "", {}, UNRELATED_WEIGHT) for it in vectors[FOR_AXES:]]:
            for at, (number, row) in enumerate(zip(linker.numbers, linker.link_features(vector), strict=True)):
                pairs.append((row, number in links, count))
                if number in links:
                    stances.append((linker.stance_features(text, vector, at), RELATIONS.index(links[number])))
    weights["link"] = logistic(*map(np.array, zip(*pairs, strict=True)))
    weights["stance"] = softmax(*map(np.array, zip(*stances, strict=True)))
    return {name: np.ascontiguousarray(value, np.float32) for name, value in weights.items()}


if __name__ == "__main__":
    with open_embedder(cache_folder()) as embedder:
        save_file(fit(embedder, spoken(sys.argv[1]), labelled("choosing")), WEIGHTS)
