"""The shared task's JSON with its answers filled in, and the schema that it must meet."""

import json
from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from ...schemas.errors import InputError, ModelError, explain
from ...schemas.resolutions import Findings, ParagraphType, Relation, Resolution, Tag
from .read import Document
from .task import Task


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Paragraph(_Strict):
    para_number: int
    para: str
    type: ParagraphType | None
    tags: list[str]
    matched_paras: dict[str, Relation]
    think: str


class _Structure(_Strict):
    nb_paras: int
    preambular_para: list[int]
    operative_para: list[int]
    think: str


class _Metadata(_Strict):
    structure: _Structure


class _Body(_Strict):
    paragraphs: list[_Paragraph]


class _Answers(_Strict):
    TEXT_ID: object
    RECOMMENDATION: object
    TITLE: object
    METADATA: _Metadata
    body: _Body

    @model_validator(mode="after")
    def _agree(self, info: ValidationInfo) -> Self:
        structure, paragraphs = self.METADATA.structure, self.body.paragraphs
        earlier: set[str] = set()
        for paragraph in paragraphs:
            place = f"paragraph {paragraph.para_number}"
            if not paragraph.matched_paras.keys() <= earlier:
                raise ValueError(f"{place} has a relation to one that is not before it")
            if len(set(paragraph.tags).intersection(info.context or ())) < len(paragraph.tags):
                raise ValueError(f"{place} has a tag twice, or one from outside the inventory")
            earlier.add(str(paragraph.para_number))
        if not structure.nb_paras == len(paragraphs) == len(earlier):
            raise ValueError("nb_paras is not the number of distinct paragraphs")
        for kind, listed in [("preambular", structure.preambular_para), ("operative", structure.operative_para)]:
            if listed != [paragraph.para_number for paragraph in paragraphs if paragraph.type == kind]:
                raise ValueError(f"{kind}_para does not list the {kind} paragraphs")
        return self


def validate(task: Task, inventory: Sequence[Tag]) -> None:
    """Raises ModelError, since whatever fails here came from the analysis."""
    try:
        _Answers.model_validate(task, context={tag.code for tag in inventory})
    except ValidationError as error:
        raise ModelError(f"the analysis breaks the task's schema: {explain(error)}") from None


def filled(document: Document, findings: Findings) -> Task:
    blank = _blank(document.resolution)
    task = blank | (document.task or {})
    if [entry["para_number"] for entry in task["body"]["paragraphs"]] != [each.number for each in findings.paragraphs]:
        raise ModelError("the analysis does not answer for each paragraph in turn")
    entries = [
        entry
        | {
            "type": finding.type,
            "tags": [tag.code for tag in finding.tags],
            "matched_paras": {str(link.paragraph): link.relation for link in finding.links},
            "think": finding.think,
        }
        for entry, finding in zip(task["body"]["paragraphs"], findings.paragraphs, strict=True)
    ]
    structure = blank["METADATA"]["structure"] | task["METADATA"]["structure"] | {"nb_paras": len(entries)}
    for kind in ("preambular", "operative"):
        structure[f"{kind}_para"] = [finding.number for finding in findings.paragraphs if finding.type == kind]
    return task | {
        "METADATA": task["METADATA"] | {"structure": structure | {"think": findings.think}},
        "body": task["body"] | {"paragraphs": entries},
    }


def as_json(task: Task) -> str:
    try:
        return json.dumps(task, ensure_ascii=False, indent=2, allow_nan=False) + "\n"
    except ValueError, RecursionError:
        raise InputError("one of its other fields holds NaN or Infinity, or is nested too deeply, for JSON") from None


def _blank(resolution: Resolution) -> Task:
    entries = [{"para_number": p.number, "para": p.text, "para_en": p.english} for p in resolution.paragraphs]
    return {
        "TEXT_ID": resolution.name,
        "RECOMMENDATION": None,
        "TITLE": resolution.title,
        "METADATA": {"structure": {"doc_title": resolution.name}},
        "body": {"paragraphs": entries},
    }
