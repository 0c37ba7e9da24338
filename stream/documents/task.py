"""Reading the JSON of the UZH shared task at ArgMining 2026. Its labels are dropped here, unread."""

import re
from collections import Counter
from typing import Any

from ...schemas.errors import InputError
from ...schemas.resolutions import Paragraph, Resolution
from . import limits

Task = dict[str, Any]

# At each level, the task's keys with their other spellings. Letter case, spaces and underscores never count.
_TOP = {"TEXT_ID": "", "RECOMMENDATION": "", "TITLE": "", "METADATA": "meta", "body": "", "paragraphs": "paras pars"}
_BODY = {"paragraphs": "paras pars"}
_STRUCTURE = {"doc_title": "", "nb_paras": "nbpars nbparagraphs"}
_PARAGRAPH = {
    "para_number": "paranum parano paragraphnumber number",
    "para": "parafr paragraph text textfr",
    "para_en": "paragraphen texten",
}
_LABEL = re.compile(r"(para)?type|tags?|think|matched(par\w*)?|(preambular|operative)(par\w*)?")


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and "paragraphs" in _normalised(_holder(_normalised(value, _TOP)), _BODY)


def read(name: str, value: dict[str, Any]) -> tuple[Resolution, Task]:
    """The resolution, and the file under the task's own keys, with all that it holds but labels."""
    task = _normalised(value, _TOP)
    body = _normalised(_holder(task), _BODY)
    if "paragraphs" in task:
        body = {"paragraphs": task.pop("paragraphs")}
    if not isinstance(body["paragraphs"], list):
        raise InputError("body.paragraphs must be a list")
    limits.check(len(body["paragraphs"]), limits.MAX_PARAGRAPHS, "paragraphs")
    entries = [_entry(entry, place) for place, entry in enumerate(body["paragraphs"], 1)]
    for number, uses in Counter(entry["para_number"] for entry in entries).most_common(1):
        if uses > 1:
            raise InputError(f"{uses} paragraphs have the para_number {number}, so a link to it would be ambiguous")
    metadata = _normalised(task.get("METADATA"), {"structure": ""})
    metadata["structure"] = _normalised(metadata.get("structure"), _STRUCTURE)
    task |= {"METADATA": metadata, "body": body | {"paragraphs": entries}}
    paragraphs = (
        Paragraph(number=entry["para_number"], text=entry["para"] or english or "", english=english)
        for entry in entries
        for english in [(entry.get("para_en") or "").strip() or None]
    )
    return Resolution(name=name, title=str(task.get("TITLE") or ""), paragraphs=tuple(paragraphs)), task


def _holder(task: Task) -> Any:
    return task if "paragraphs" in task else task.get("body")


def _entry(value: Any, place: int) -> dict[str, Any]:
    entry = _normalised(value, _PARAGRAPH)
    texts = [entry[key] for key in ("para", "para_en") if key in entry]
    if not texts or not all(isinstance(text, str | None) for text in texts):
        raise InputError(f"entry {place} of body.paragraphs needs its text, as a string, in para or para_en")
    number = entry.get("para_number")
    if not (found := re.fullmatch(r"(\d{1,9})(\.0?)?", str(place if number is None else number).strip())):
        raise InputError(f"entry {place} of body.paragraphs has a para_number that is not a whole number")
    return entry | {"para_number": int(found[1]), "para": entry.get("para") or ""}


def _normalised(value: Any, spellings: dict[str, str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {}
    usual = {other: key for key, others in spellings.items() for other in [_bare(key), *others.split()]}
    found: dict[str, Any] = {}
    for key, item in value.items():
        proper = usual.get(_bare(key)) or str(key)
        if not _LABEL.fullmatch(_bare(key)):
            # Beside the proper key, another spelling is just one more field.
            found[key if proper in value or proper in found else proper] = item
    return found


def _bare(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())
