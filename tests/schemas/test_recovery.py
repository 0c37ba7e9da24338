"""How many of the corpus's spans come back, edge for edge, after each kind of damage. `-s` prints the figures."""

import json
import random
import re

import pytest

from hustings.schemas.inline import Validity, render, validate
from hustings.schemas.repair import repair, settle
from hustings.schemas.spans import ARGUMENTS, ENTITIES, Annotation

TAG = r"</?[a-z]+>"
WORD = r"(?<![</\w])\w+"


def sometimes(pattern, change, rate=0.1):
    def damage(tagged, rng):
        return re.sub(pattern, lambda found: change(found[0], rng) if rng.random() < rate else found[0], tagged)

    return damage


def misspell(tag, rng):
    at = rng.randrange(2, len(tag) - 2)
    swapped = tag[:at] + tag[at + 1] + tag[at] + tag[at + 2 :]
    return rng.choice([swapped, tag[:at] + tag[at + 1 :], tag.upper(), tag.replace(">", " >"), tag.replace("z", "s")])


def cut(tagged, rng):
    return tagged[: rng.randrange(len(tagged) // 2, len(tagged) + 1)]


def drop_sentence(tagged, rng):
    sentences = re.split(r"(?<=[.?!]) ", tagged)
    if len(sentences) > 2:
        del sentences[rng.randrange(len(sentences))]
    return " ".join(sentences)


def loop(tagged, rng):
    return tagged + (" " + tagged[-rng.randrange(20, 200) :]) * 12


def chat(tagged, rng):
    before = ["Sure! Here is the text, with <claim> and <premise> tags:\n\n", "```xml\n", "<person>ANN</person>: "]
    after = ["", "\n```", "\n\nI marked each <claim>claim</claim>. Let me know if you want <person> tags too."]
    return rng.choice(before) + tagged + rng.choice(after)


def stray(space, rng):
    return f" <{rng.choice(['', '/'])}{rng.choice(ARGUMENTS + ENTITIES)}>"


def everything(tagged, rng):
    for name in rng.sample([name for name in DAMAGE if name not in ("three at once", "dropped sentence")], 3):
        tagged = DAMAGE[name][0](tagged, rng)
    return tagged


# The damage, and the least recall and precision that will do.
DAMAGE = {
    "unclosed": (sometimes(r"</[a-z]+>", lambda tag, rng: ""), 0.98, 0.98),
    "unopened": (sometimes(r"<[a-z]+>", lambda tag, rng: ""), 0.98, 0.98),
    "stray": (sometimes(" ", stray, 0.01), 0.99, 0.96),
    "wrong closer": (sometimes(r"</[a-z]+>", lambda tag, rng: f"</{rng.choice(ARGUMENTS + ENTITIES)}>"), 0.98, 0.98),
    "no slash": (sometimes(r"</[a-z]+>", lambda tag, rng: tag.replace("/", "")), 0.98, 0.98),
    "crossing": (sometimes(r"</[a-z]+></[a-z]+>", lambda two, rng: "".join(re.findall(TAG, two)[::-1]), 1), 1, 1),
    "misspelt": (sometimes(TAG, misspell, 0.3), 0.99, 0.99),
    "half-written": (sometimes(TAG, lambda tag, rng: rng.choice([tag[1:], tag[:-1], tag[:-3]])), 0.98, 0.98),
    "dropped words": (sometimes(WORD + " ?", lambda word, rng: "", 0.05), 0.98, 0.98),
    "dropped words, spaces left": (sometimes(WORD, lambda word, rng: "", 0.05), 0.98, 0.98),
    "added words": (sometimes(WORD, lambda word, rng: rng.choice([f"the {word}", f"{word} really"]), 0.05), 0.99, 0.99),
    "changed words": (sometimes(WORD, lambda word, rng: rng.choice([word[::-1], word + "s", "thing"])), 0.99, 0.99),
    "no punctuation": (lambda tagged, rng: re.sub(r"[.,;:?!'\"]", "", tagged).lower(), 0.98, 0.98),
    "dropped sentence": (drop_sentence, 0.88, 0.98),
    "chat": (chat, 1, 1),
    "truncated": (cut, 0.72, 0.97),
    "repeating tail": (loop, 0.99, 0.99),
    "cut, then repeating": (lambda tagged, rng: loop(cut(tagged, rng), rng), 0.72, 0.95),
    "three at once": (everything, 0.9, 0.96),
}


@pytest.fixture(scope="module")
def turns(shared):
    lines = (shared / "corpus" / "dev.jsonl").read_text(encoding="utf-8").splitlines()
    return [(turn["text"], settle(turn["text"], Annotation.model_validate(turn))) for turn in map(json.loads, lines)]


@pytest.mark.parametrize("name", DAMAGE)
def test_spans_come_back(turns, name):
    damage, least_recall, least_precision = DAMAGE[name]
    rng = random.Random(0)
    right = wanted = found = 0
    for text, gold in turns:
        result = repair(text, damage(render(text, gold), rng))
        assert validate(render(text, result), text) == Validity(text_preserved=True, well_formed=True)
        truth, answer = set(gold.arguments + gold.entities), set(result.arguments + result.entities)
        right, wanted, found = right + len(truth & answer), wanted + len(truth), found + len(answer)
    print(f"\n| {name} | {right / wanted:.3f} | {right / found:.3f} |", end="")
    assert right / wanted >= least_recall
    assert right / found >= least_precision
