"""Notes on a corpus's true spans, and their scores: python tests/support/noting.py dev|test CORPUS"""

import json
import re
import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from hustings.analysis.corpus import read_corpus
from hustings.analysis.notes.taker import with_notes
from hustings.schemas.inline import parse
from hustings.schemas.messages import TaggedTurn, span_id
from hustings.schemas.side_stream import Noted
from hustings.schemas.spans import ARGUMENTS, ENTITIES

TAG = re.compile(f"</?(?:{'|'.join(ARGUMENTS + ENTITIES)})>")
SAME = Path(__file__).parent.parent / "analysis/notes"


def turns_of(script, debate="d"):
    """A turn a line: `SPEAKER: text with inline tags`."""
    for number, line in enumerate(script.strip().splitlines()):
        speaker, _, tagged = line.strip().partition(": ")
        text = TAG.sub("", tagged)
        yield TaggedTurn(debate=debate, turn=number, speaker=speaker, text=text, model="", **dict(parse(tagged, text)))


def noted(script, debate="d"):
    return list(with_notes(map(Noted, turns_of(script, debate))))


def noted_corpus(path):
    numbers = Counter()
    for turn in read_corpus(path):
        numbers[turn.debate] += 1
        yield Noted(TaggedTurn(**dict(turn), turn=numbers[turn.debate] - 1, model=""))


def words_by_id(debate):
    return {
        span_id(turn.debate, turn.turn, kind, span): turn.text[span.start : span.end]
        for turn, notes in ((each.turn, each.notes) for each in debate)
        for kind, spans in (("entity", turn.entities), ("argument", turn.arguments), ("sentence", notes.sentences))
        for span in spans
    }


def groups(debate):
    """The names of each referent, with @ before a speaker's. A name goes with the referent that it most often is."""
    words, became, uses = words_by_id(debate), {}, defaultdict(Counter)
    for each in debate:
        for reference in each.notes.references:
            became |= dict.fromkeys(reference.absorbs, reference.referent)
            if reference.label not in ("date", "role"):
                uses[words.get(reference.entity, f"@{each.turn.speaker}").casefold()][reference.referent] += 1
    found = defaultdict(set)
    for name, referents in uses.items():
        ((referent, _),) = referents.most_common(1)
        found[became.get(referent, referent)].add(name)
    return list(found.values())


def merging_scores(split, debates):
    """Precision and recall over pairs of different names in one debate."""
    true, debate = set(), None
    for line in (SAME / f"same_{split}.txt").read_text().casefold().splitlines()[1:]:
        debate = debate if " = " in line else line
        true |= {(debate, *pair) for pair in combinations(sorted(line.split(" = ")), 2)}
    found = {(name, *pair) for name, its in debates.items() for g in groups(its) for pair in combinations(sorted(g), 2)}
    return {"pairs": len(true), "precision": len(true & found) / len(found), "recall": len(true & found) / len(true)}


def repeat_scores(path, debates):
    """How many of the corpus's `equivalent` pairs are found."""
    repeats = [repeat for its in debates.values() for each in its for repeat in each.notes.repeats]
    found, hits = {frozenset((repeat.argument, repeat.earlier.id)) for repeat in repeats}, []
    for link in map(json.loads, path.read_text().splitlines()):
        if link["label"] == "equivalent":
            ends = ((debates[link["debate"]][turn].turn, index) for turn, index in (link["source"], link["target"]))
            hits.append(frozenset(span_id(t.debate, t.turn, "argument", t.arguments[i]) for t, i in ends) in found)
    return {"repeats": len(repeats), "equivalent pairs": len(hits), "found": sum(hits)}


def debates_in(path):
    debates = defaultdict(list)
    for each in with_notes(noted_corpus(path)):
        debates[each.turn.debate].append(each)
    return debates


if __name__ == "__main__":
    split, corpus = sys.argv[1], Path(sys.argv[2])
    debates = debates_in(corpus / f"{split}.jsonl")
    print(merging_scores(split, debates), repeat_scores(corpus / f"{split}.relations.jsonl", debates))
