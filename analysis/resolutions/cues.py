"""The words by which drafters mark a paragraph's part in a resolution, in French and English."""

import re
from dataclasses import dataclass
from typing import Literal

from .wording import split_label

Kind = Literal["heading", "opening", "enacting", "preambular", "operative", "duty", "none"]

_ADVERBS = r"(?:(?:\w+ly|\w+ment|also|further|again|once again|très|tout en|while|mais|but|et|and) ){0,2}"
_BODY = (
    r"(?:the |la |le |l' ?|this )(?:[\w'-]+ ){0,6}?(?:conf[ée]rence|assembl[yée]+|council|conseil"
    r"|commi(?:ssion|ttee|té)|parl[ie]a?ment|senate|sénat|congr[eè]ss?|house|chambre|board|meeting|réunion)\b"
)
_PREAMBULAR = (
    r"(?:acknowledg|act|affirm|appreciat|approv|bear|believ|call|commend|condemn|confirm|consider|declar|deplor|desir"
    r"|determin|draw|emphasi[sz]|encourag|endors|express|hav|highlight|keep|not|observ|reaffirm|reali[sz]|recall"
    r"|recogni[sz]|referr|regrett|reiterat|remain|seek|stress|support|tak|underlin|underscor|urg|welcom|wish)ing\b"
    r"|whereas|aware|mindful|conscious|convinced|concerned|alarmed|guided"
    r"|desirous|determined|resolved to|encouraged|appalled|disturbed|inspired|distressed|cognizant|in view of"
    r"|(?:se |s')?(?!(?:av|pend|dur|cepend|mainten|qu|enf|t|aut|dev)ant\b)\w+ant\b|conscient|convaincu|préoccupé"
    r"|alarmé|guidé|soucieu|désireu|résolue?s? à|déterminé|persuadé|inquiet|inquiète|attendu|vu\b|eu égard"
)
_OPERATIVE = (
    r"(?:(?:acknowledge|adopt|affirm|agree|appeal|appoint|approve|ask|authori[sz]e|believe|call|commend|commit|condemn"
    r"|confirm|congratulate|consider|decide|declare|demand|deplore|determine|direct|draw|emphasi[sz]e|encourage|endorse"
    r"|establishe|expect|expresse|extend|insist|instruct|invite|look|note|proclaim|propose|reaffirm|recall|recogni[sz]e"
    r"|recommend|regret|reiterate|reject|remind|renew|request|resolve|stresse|suggest|support|take|thank|underline"
    r"|underscore|urge|welcome)s|resolved|be it"
    r"|(?:accueill|adopt|adress|affirm|appell|approuv|appui|attir|autoris|charg|condamn|confirm|considèr|constat|décid"
    r"|déclar|demand|déplor|encourag|engag|estim|exhort|exig|exprim|félicit|insist|invit|lanc|not|pri|proclam|propos"
    r"|rappell|réaffirm|recommand|regrett|réitèr|rejett|remerci|renouvell|salu|souhait|soulign|suggèr)e"
    r"|se (?:félicite|déclare|réjouit)|s'engage|prend|reconna[iî]t|convient|émet|fait (?:sien\w*|appel))\b(?! of\b)"
)
_PATTERNS: dict[Kind, str] = {
    "heading": r"(?:annexe?s?|appendi(?:x|ce))\b|\d+ ?(?:\([IVXL ]+\)|/\d+)\. .{0,300}$",
    "enacting": rf"(?:{_BODY},? )?(?:soumet|submits|recommande aux|recommends to|adopt(?:e|s|ed on))\b"
    r"(?=.{0,400}$)(?=.*(?:recomm[ae]ndation|minist[eèr])).*(?:[:,]$|:[^.;]{0,80}$|recomm[ae]ndation.{0,12}$)"
    r"|(?:a adopté|has adopted|have agreed|(?:now,? )?therefore,? be it).{0,80}[:,]$",
    "preambular": rf"{_BODY}.{{0,800}}?[,:] (?:consid[ée]r|constat|not|rappel|recall)(?:ant|ing)\b",
    "operative": rf"{_BODY},? {_ADVERBS}(?:{_OPERATIVE})",
    "opening": rf"{_BODY}(?:[^.]{{0,60}},$|[\w ]{{0,12}}$"
    rf"|.{{0,200}}(?:convo|convened|réuni|session|meeting).{{0,500}}[,:][^.;]{{0,20}}$)",
}
_ORDERED: list[tuple[Kind, re.Pattern[str]]] = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in [
        *_PATTERNS.items(),
        ("operative", rf"{_ADVERBS}(?:{_OPERATIVE})"),
        ("operative", r"(?:[\w ]{0,20}, )?(?:we (?:recommend|call|urge)|nous (?:recommandons|appelons|demandons))\b"),
        ("preambular", rf"{_ADVERBS}(?:{_PREAMBULAR})"),
    ]
]
_DUTY = re.compile(
    r"\b(?:should|shall|must|ought|it is (?:desirable|important|advisable)|we (?:recommend|call|urge|commit|will)"
    r"|doi(?:t|vent)|devr(?:ait|aient|a|ont)|il (?:convien|importe|fau|est souhaitable|y a lieu)\w*"
    r"|nous (?:recommandons|appelons|demandons|nous engageons))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cue:
    kind: Kind
    words: str
    numbered: bool
    # Whether a section's heading has run into the paragraph, ahead of its number.
    headed: bool = False


def read_cue(text: str) -> Cue:
    label, rest = split_label(text)
    headed = bool(re.match(r"[^.:]{3,120} \d{1,2}\. [A-ZÀ-Ý(]", rest))
    numbered = headed or bool(re.search(r"\d ?[.)°]", label))
    return Cue(*_kind(rest, numbered=numbered, listed=bool(re.search("[-)*•]", label))), numbered, headed)


def _kind(rest: str, *, numbered: bool, listed: bool) -> tuple[Kind, str]:
    short = len(rest.split()) <= 25 and not rest.endswith((".", ",", ";", ":"))
    if not re.search(r"[^\W\d_]", rest) or (short and rest.isupper()):
        return "heading", ""
    duty = _DUTY.search(rest)
    for kind, pattern in _ORDERED:
        # "The Council should meet yearly," is no formula.
        if not (duty and kind == "opening") and (found := pattern.match(rest)):
            if kind == "preambular" and listed and not numbered:
                break  # "(a) Supporting farmers" belongs to whatever introduced it
            return kind, found[0] if len(found[0]) <= 40 else found[0][:40].rpartition(" ")[0]
    if duty:
        return "duty", duty[0]
    return "heading" if short and not (numbered or listed or rest[0].islower()) else "none", ""
