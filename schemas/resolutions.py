"""A resolution as it is read, the tags that it can be given, and what analysis says of it."""

from typing import Literal, get_args

from .spans import Frozen

ParagraphType = Literal["preambular", "operative"]
Relation = Literal["supporting", "complemental", "modifying", "contradictive"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)


class Paragraph(Frozen):
    """`text` is the original, in French or English. `english` is its translation, where there is one."""

    number: int
    text: str
    english: str | None = None


class Resolution(Frozen):
    """Holds no labels, so that analysis cannot read any. Paragraphs are in the document's order."""

    name: str
    title: str = ""
    paragraphs: tuple[Paragraph, ...]


class Tag(Frozen):
    """One row of an inventory."""

    dimension: str
    category: str
    code: str


class ChosenTag(Tag):
    confidence: float


class Link(Frozen):
    """To the paragraph whose number is `paragraph`."""

    paragraph: int
    relation: Relation
    confidence: float


class Finding(Frozen):
    """For the paragraph of that number. Titles and formulas have no type. Links go to earlier paragraphs."""

    number: int
    type: ParagraphType | None
    tags: tuple[ChosenTag, ...] = ()
    links: tuple[Link, ...] = ()
    # What decided this answer.
    think: str = ""


class Findings(Frozen):
    """One finding for each paragraph of a resolution, in its order."""

    paragraphs: tuple[Finding, ...]
    think: str = ""
