"""All the light models, from labelled resolutions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...analysis.resolutions.candidates import candidate_pairs
from ...analysis.resolutions.glosses import glosses, mentions
from ...analysis.resolutions.heads import Estimates
from ...analysis.resolutions.inventory import EDUCATION
from ...analysis.resolutions.labelled import Labelled, Labels
from ...analysis.resolutions.models import Bilingual, Models
from ...analysis.resolutions.pair_features import pair_features
from ...analysis.resolutions.reading import Embeds, Reading, embed, read
from ...analysis.resolutions.retrieval import prototype
from ...analysis.resolutions.settings import LEARNED
from ...analysis.resolutions.tag_features import TagFacts, tag_features
from ...analysis.trees import Trees
from ...gguf.llama import Floats
from ...schemas.errors import InputError
from ...schemas.resolutions import RELATIONS, Resolution
from ..boosting import as_arrays, boost
from .linear import fit_heads, tag_targets
from .matches import fit_match

_FOLDS = 8


@dataclass(frozen=True)
class _Document:
    conference: str
    english: Reading
    french: Reading
    labels: Sequence[Labels]


@dataclass(frozen=True)
class _Unseen:
    """A document as models that were not trained on its conference see it. The trees learn from these."""

    reading: Reading
    estimates: Estimates
    facts: TagFacts
    labels: Sequence[Labels]


def fit(labelled: Sequence[Labelled], embedder: Embeds) -> Models:
    if len({_conference(it) for it in labelled if it.labels}) < 3:
        raise InputError("training needs resolutions of three conferences or more, named as CONFERENCE_NUMBER.json")
    documents = [
        _Document(
            _conference(it),
            read(it.resolution, embedder),
            read(untranslated(it.resolution), embedder),
            it.labels,
        )
        for it in labelled
        if it.labels
    ]
    prototypes = embedder.embed([prototype(tag) for tag in EDUCATION])
    glossed = embed(embedder, [f"{tag.category}: {glosses('en').get(tag.code, tag.dimension)}" for tag in EDUCATION])
    unseen = list(_held_out(documents, prototypes, glossed))
    heads, facts = _first_level(documents, prototypes, glossed)
    english, french = zip(*((it.english.vectors, it.french.vectors) for it in documents), strict=True)
    match = fit_match(embedder, np.concatenate(english), np.concatenate(french))
    return Models(heads, facts, _tag_trees(unseen), *_pair_trees(unseen), *match)


def _conference(document: Labelled) -> str:
    return document.resolution.name.split("_")[0]


def untranslated(resolution: Resolution) -> Resolution:
    paragraphs = tuple(paragraph.model_copy(update={"english": None}) for paragraph in resolution.paragraphs)
    return resolution.model_copy(update={"paragraphs": paragraphs})


def _first_level(documents: Sequence[_Document], prototypes: Floats, glossed: Floats) -> tuple[Bilingual, TagFacts]:
    labels, english = [it.labels for it in documents], [it.english for it in documents]
    heads = Bilingual(fit_heads(english, labels), fit_heads([it.french for it in documents], labels))
    truth = np.concatenate([tag_targets(document) for document in labels])
    said = np.concatenate([mentions(reading.texts, reading.languages) for reading in english]) > 0
    reliability = ((truth * said).sum(axis=0) + 0.5) / (said.sum(axis=0, dtype=np.float32) + 2)
    # Rounded, or the trees would tell the tags apart by it.
    return heads, TagFacts(prototypes, glossed, np.log(truth.mean(axis=0) + 1e-3).round(), reliability)


def _held_out(documents: Sequence[_Document], prototypes: Floats, glossed: Floats) -> Iterator[_Unseen]:
    conferences = sorted({document.conference for document in documents})
    for fold in range(min(_FOLDS, len(conferences))):
        held = conferences[fold::_FOLDS]
        heads, facts = _first_level([it for it in documents if it.conference not in held], prototypes, glossed)
        for document in documents:
            for reading in (document.english, document.french) if document.conference in held else ():
                yield _Unseen(reading, heads.estimate(reading), facts, document.labels)


def _tag_trees(unseen: Sequence[_Unseen]) -> Trees:
    rows = [tag_features(it.reading, it.estimates, it.facts, it.facts.prototypes) for it in unseen]
    truth = np.concatenate([tag_targets(it.labels)[row.weighed] for it, row in zip(unseen, rows, strict=True)])
    features = np.concatenate([row.features for row in rows])
    return as_arrays(
        boost(features, truth, 250, learning_rate=0.05, num_leaves=12, min_data_in_leaf=100, feature_fraction=0.5)
    )


def _pair_trees(unseen: Sequence[_Unseen]) -> tuple[Trees, Trees]:
    rows, relations = [], []
    for it in unseen:
        types = [paragraph.type for paragraph in it.labels]
        pairs = candidate_pairs(it.reading.vectors, types, LEARNED)
        rows.append(pair_features(it.reading, it.estimates, types, pairs))
        relations += [it.labels[later].matched_paras.get(it.labels[earlier].para_number) for later, earlier in pairs]
    features, related = np.concatenate(rows), np.array([relation is not None for relation in relations])
    labels = np.array([RELATIONS.index(relation) for relation in relations if relation])
    shared = {"extra_trees": True, "learning_rate": 0.05, "feature_fraction": 0.4, "min_data_in_leaf": 60}
    links = boost(features, related, 350, num_leaves=16, **shared)
    kinds = boost(
        features[related], labels, 150, objective="multiclass", num_class=len(RELATIONS), num_leaves=8, **shared
    )
    return as_arrays(links), as_arrays(kinds)
