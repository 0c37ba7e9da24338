"""Stage 1: whether a paragraph is preambular, operative, or neither."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...schemas.resolutions import Paragraph, ParagraphType
from .cues import Cue, Kind, read_cue

_UNTYPED: dict[Kind, str] = {"heading": "a heading", "opening": "an opening formula", "enacting": "an enacting formula"}
# Log-odds in favour of operative.
_EVIDENCE: dict[Kind, float] = {"preambular": -8, "operative": 12, "duty": 1, "none": 0}
_NUMBER = 2.0
# Most labelled paragraphs are operative, so the heads lean that way when they know nothing.
_WORDING, _NEUTRAL = 5.0, 0.45
_BEFORE_ENACTING, _AFTER_ENACTING = -3.0, 8.0
# What it costs for the operative part to begin, and for a preamble to resume:
# at a new opening formula, at a heading, or anywhere else.
_BEGIN = 1.0
_RESUME: dict[Kind, float] = {"opening": 0, "heading": 4}
_RELAPSE = 12.0
_LONGEST_MASTHEAD = 8


@dataclass(frozen=True)
class Typed:
    type: ParagraphType | None
    reason: str


def cue_of(paragraph: Paragraph) -> Cue:
    """The original's cue. A translation is asked only where the original gives none."""
    cue = read_cue(paragraph.text or paragraph.english or "")
    if cue.kind == "none" and paragraph.english:
        translated = read_cue(paragraph.english)
        # An English "-ing" is as often a noun as a participle.
        if translated.kind in ("operative", "duty", "opening", "enacting"):
            return replace(cue, kind=translated.kind, words=translated.words)
    return cue


def by_rule(cue: Cue) -> Typed:
    """The paper's rule, with the third outcome."""
    if cue.kind in _UNTYPED:
        return Typed(None, f"it is {_UNTYPED[cue.kind]}")
    if cue.numbered or cue.kind == "operative":
        return Typed("operative", "it is numbered" if cue.numbered else f"it opens with “{cue.words}”")
    return Typed("preambular", "it has no number and no operative verb")


def by_structure(cues: Sequence[Cue], leanings: Sequence[float]) -> list[Typed]:
    """The likeliest run of preambles and operative parts. `leanings` are the heads' estimates of `operative`."""
    totals, came_from, evidence, enacted = np.array([0, -_BEGIN]), [], [], False
    cues, formula = _with_masthead(cues), _enacting_formula(cues)
    for at, (cue, leaning) in enumerate(zip(cues, leanings, strict=True)):
        enacted = cue.kind == "enacting" or (enacted and cue.kind != "opening")
        evidence.append({} if cue.kind in _UNTYPED else _evidence(cue, leaning, at < formula, enacted))
        steps = totals[:, None] - [[0, 0 if enacted else _BEGIN], [_RESUME.get(cue.kind, _RELAPSE), 0]]
        came_from.append(steps.argmax(axis=0))
        totals = steps.max(axis=0) + np.array([0, sum(evidence[-1].values())])
    typed, operative = [], int(totals.argmax())
    for cue, signs, before in reversed(list(zip(cues, evidence, came_from, strict=True))):
        typed.append(_explain(signs, bool(operative)) if signs else by_rule(cue))
        operative = before[operative]
    return typed[::-1]


def _with_masthead(cues: Sequence[Cue]) -> list[Cue]:
    """Unmarked lines above the opening formula are its title, date and references."""
    first = next((at for at, cue in enumerate(cues) if cue.numbered or cue.kind not in ("none", "heading")), 0)
    above = first if cues and cues[first].kind == "opening" and first <= _LONGEST_MASTHEAD else 0
    return [replace(cue, kind="heading") for cue in cues[:above]] + list(cues[above:])


def _enacting_formula(cues: Sequence[Cue]) -> int:
    """Its place, or 0. One that comes after the operative part has begun only closes the document."""
    for at, cue in enumerate(cues[:-1]):
        if cue.kind in ("enacting", "operative"):
            return at if cue.kind == "enacting" else 0
    return 0


def _evidence(cue: Cue, leaning: float, awaited: bool, enacted: bool) -> dict[str, float]:
    # A numbered paragraph may open with a participle and still give an instruction.
    weight = _EVIDENCE[cue.kind] / (2 if cue.numbered and cue.kind == "preambular" else 1)
    return {
        f"it {'says' if cue.kind == 'duty' else 'opens with'} “{cue.words}”": weight,
        "it is numbered": _NUMBER * cue.numbered,
        "it precedes the enacting formula": _BEFORE_ENACTING * awaited,
        "it follows the enacting formula": _AFTER_ENACTING * enacted,
        "a model of its wording says so": _WORDING * (leaning - _NEUTRAL),
    }


def _explain(signs: dict[str, float], operative: bool) -> Typed:
    sign = 1 if operative else -1
    if sign * sum(signs.values()) <= 0:
        reason = "the paragraphs around it are, though its own words do not show it"
    else:
        agreeing = [reason for reason, weight in signs.items() if sign * weight > 0]
        reason = " and ".join(sorted(agreeing, key=lambda reason: -sign * signs[reason])[:2])
    return Typed("operative" if operative else "preambular", reason)
