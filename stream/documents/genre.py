"""Whether a text is a resolution, as opposed to a letter, a recipe, a report or a transcript."""

import re

from ...schemas.errors import InputError
from ...schemas.resolutions import Resolution
from .titles import names_resolution
from .wording import DUTY, NUMBERED, ORGAN, is_closed, is_enacting, is_operative, is_preambular

_CLAUSE_WITHIN = re.compile(r"(?i)[,:] (?:consid[ée]r|rappel|recall|not|hav|ay)(?:ant|ing)\b|\b(?:adopte|adopts)\b")
# Declarations speak as "we", and older texts name their author in each paragraph.
_VOICED = re.compile(
    r"(?i)\b(?:we|nous|conf[ée]rence|assembl[yée]+|council|conseil) "
    r"(?:\w+ )?(?:(?:r[ée])?affirm|recomm|call|appel|urge|commit|engage|d[ée]clar|consid|estim|express|[ée]met)"
)


class NotAResolution(InputError):
    """A judgement, which the user may know to be wrong."""


def is_resolution(resolution: Resolution) -> bool:
    texts = [paragraph.text for paragraph in resolution.paragraphs]
    closed = list(filter(is_closed, texts))
    # Prose also opens sentences with "Considering", but ends them with a full stop.
    recitals = sum(is_preambular(text) and (text[:7].lower() == "whereas" or text[-1] != ".") for text in closed)
    clauses = recitals + sum(map(is_operative, closed))
    numbered = [text for text in closed if NUMBERED.match(text) and len(text) > 40]
    if any(map(is_enacting, texts)) or (recitals and clauses + len(numbered) >= max(2, len(texts) / 4)):
        return True
    if names_resolution(resolution.title) or any(map(_is_formula, texts[:3])):
        voiced = sum(bool(_VOICED.search(text) or DUTY.search(text)) for text in closed)
        return clauses + len(numbered) + (voiced if voiced > 2 else 0) >= max(1, len(texts) / 5)
    duties = sum(DUTY.search(text) is not None for text in numbered)
    return clauses > len(texts) / 2 or duties >= max(4, len(texts) / 3)


def _is_formula(text: str) -> bool:
    return bool(ORGAN.match(text) and (text.endswith((",", ":")) or _CLAUSE_WITHIN.search(text)))
