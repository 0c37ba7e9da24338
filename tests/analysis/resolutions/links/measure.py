"""Scores the links: python tests/analysis/resolutions/links/measure.py [CORPUS/dev.jsonl]

The corpus's statements, from other debates, are all taken to be unrelated. Those that get a link are printed.
"""

import sys
from collections import Counter

from labels import labelled, spoken

from hustings.analysis.resolutions.inventory import GENERAL
from hustings.analysis.resolutions.linking import Linker
from hustings.analysis.resolutions.linking_analyst import Remembering
from hustings.analysis.resolutions.pipeline import Pipeline
from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder


def count(embedder, documents, speech=(), weights=None, show=lambda *_: None):
    counts, pipeline = Counter(), Pipeline(embedder, GENERAL)
    for resolution, statements in documents:
        linker = Linker(embedder, resolution, pipeline.analyse(resolution), weights)
        for (_, truth), links in zip(statements, linker.link([text for text, _ in statements]), strict=True):
            counts.update(true=len(truth), made=len(links), unrelated=not truth, stray=bool(links and not truth))
            for link in (link for link in links if link.paragraph in truth):
                given, right = link.relation, truth[link.paragraph]
                sided = given != "complemental"
                counts.update(found=1, agreed=given == right, supporting=right == "supporting", sided=sided)
                counts.update(right_side=sided and given == right)
                counts.update(reversed={given, right} == {"supporting", "contradictive"})
        for text, links in zip(speech, linker.link(speech), strict=True):
            counts.update(real=1, real_stray=bool(links))
            if links:
                show(resolution.name, links[0].paragraph, links[0].confidence, text)
    return counts


FIGURES = {
    "links that are right (precision)": ("found", "made"),
    "links that are found (recall)": ("found", "true"),
    "unrelated statements that get a link": ("stray", "unrelated"),
    "corpus statements that get a link": ("real_stray", "real"),
    "right links with the right relation": ("agreed", "found"),
    "the same, if all were called supporting": ("supporting", "found"),
    "right links that suggest a side": ("sided", "found"),
    "suggested sides that are right": ("right_side", "sided"),
    "suggested sides that swap for and against": ("reversed", "sided"),
}


def report(counts):
    for name, (part, whole) in FIGURES.items():
        if counts[whole]:
            print(f"{name:45} {counts[part] / counts[whole]:.3f}  ({counts[part]} of {counts[whole]})")


if __name__ == "__main__":
    with open_embedder(cache_folder()) as embedder:
        speech = spoken(sys.argv[1]) if sys.argv[1:] else ()
        report(count(Remembering(embedder), labelled("held-out"), speech, show=print))
