"""Reads resolutions with their labels, for training, scoring and examples. Analysis itself never sees these."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import AliasChoices, AliasPath, Field, ValidationError

from ...schemas.errors import InputError, explain
from ...schemas.resolutions import Findings, Paragraph, ParagraphType, Relation, Resolution, Tag
from ...schemas.spans import Frozen
from .reading import wording
from .retrieval import Example


class Labels(Frozen):
    """One paragraph's, as the task's JSON has them."""

    para_number: int
    type: ParagraphType | None = None
    tags: frozenset[str] = frozenset()
    matched_paras: dict[int, Relation] = Field({}, validation_alias=AliasChoices("matched_paras", "matched_pars"))


class _Paragraph(Labels):
    para: str
    para_en: str | None = None


class _File(Frozen):
    paragraphs: tuple[_Paragraph, ...] = Field(validation_alias=AliasPath("body", "paragraphs"))


@dataclass(frozen=True)
class Labelled:
    resolution: Resolution
    labels: Sequence[Labels]


def read_labelled(path: Path) -> list[Labelled]:
    """One file, or every JSON file in a folder."""
    files = sorted(file for file in path.iterdir() if file.suffix.lower() == ".json") if path.is_dir() else [path]
    documents = [_read(file) for file in files]
    if not any(labels.type or labels.tags for document in documents for labels in document.labels):
        raise InputError(f"{path}: no labelled resolutions; they are the task's JSON, with types and tags filled in")
    return documents


def _read(file: Path) -> Labelled:
    try:
        rows = _File.model_validate_json(file.read_bytes().removeprefix(codecs.BOM_UTF8)).paragraphs
    except ValidationError as error:
        raise InputError(f"{file}: not the task's JSON: {explain(error)}") from None
    paragraphs = tuple(Paragraph(number=row.para_number, text=row.para, english=row.para_en) for row in rows)
    # The task's inventory has two codes that end in a space.
    labels = [row.model_copy(update={"tags": frozenset(map(str.strip, row.tags))}) for row in rows]
    return Labelled(Resolution(name=file.name, paragraphs=paragraphs), labels)


def labels_of(findings: Findings) -> list[Labels]:
    return [
        Labels(
            para_number=finding.number,
            type=finding.type,
            tags=frozenset(tag.code for tag in finding.tags),
            matched_paras={link.paragraph: link.relation for link in finding.links},
        )
        for finding in findings.paragraphs
    ]


def examples_in(documents: Sequence[Labelled], inventory: Sequence[Tag]) -> list[Example]:
    """The paragraphs that have a tag of this inventory."""
    codes = {tag.code for tag in inventory}
    return [
        Example(wording(paragraph), labels.tags & codes)
        for document in documents
        for paragraph, labels in zip(document.resolution.paragraphs, document.labels, strict=True)
        if labels.tags & codes
    ]
