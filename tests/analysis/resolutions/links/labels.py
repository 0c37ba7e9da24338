"""Reads the model-labelled resolutions and statements beside this file. All of them are invented.

A file holds a title, a paragraph a line, an empty line, and then `LABELS | statement` lines. A label is a paragraph's
number, from 1 for the line under the title, and a sign:
+ supports, - opposes, ~ amends, = takes no side. 0 is no link.
"""

from pathlib import Path

from hustings.analysis.corpus import read_corpus
from hustings.schemas.resolutions import Paragraph, Resolution

SIGNS = {"+": "supporting", "-": "contradictive", "~": "modifying", "=": "complemental"}


def labelled(part):
    """Each resolution, with a list of (statement, {paragraph's number: relation})."""
    for path in sorted(Path(__file__).with_name(part).glob("*.txt")):
        head, body = path.read_text().split("\n\n")
        title, *texts = head.splitlines()
        paragraphs = [Paragraph(number=number, text=text) for number, text in enumerate(texts, 1)]
        lines = (line.split(" | ") for line in body.splitlines())
        statements = [
            (text, {int(label[:-1]): SIGNS[label[-1]] for label in labels.split() if label != "0"})
            for labels, text in lines
        ]
        yield Resolution(name=path.stem, title=title, paragraphs=paragraphs), statements


def spoken(corpus):
    """The claims and premises of a corpus of debates."""
    return [turn.text[span.start : span.end] for turn in read_corpus(Path(corpus)) for span in turn.arguments]
