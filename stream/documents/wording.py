"""The numbers and words that open a resolution's paragraphs, in English and French.

They show where a paragraph starts, and whether a text is a resolution at all. Its type is for analysis to decide.
"""

import re
import unicodedata

_VERBS = (
    "accept acknowledg adopt affirm agre appeal applaud appoint appreciat approv ask authori[sz] believ call commend "
    "commit(?:t)? conclud condemn confirm congratulat consider decid declar demand deplor designat desir determin "
    "direct draw emphasi[sz] encourag endors establish express highlight honou?r insist instruct invit mandat not "
    "observ oppos proclaim propos reaffirm reali[sz] recall recogni[sz] recommend regret(?:t)? reiterat reject remain "
    "remind renew request requir resolv stress submit(?:t)? suggest support tak thank underlin underscor urg welcom"
)
_VERBES = (
    "accueill adopt affirm appel(?:l)? approuv autoris charg condamn confirm consider constat decid declar demand "
    "deplor encourag engag estim exhort exig exprim felicit insist invit not observ pri proclam rappel(?:l)? "
    "reaffirm recommand regrett reiter remerci salu souhait soulign renouvel(?:l)? appreci inquiet"
)
_ADVERBS = r"(?:(?:also|further|again|\w+ly|\w+ment|se|ne) |s['’] ?){0,2}"
_PREAMBULAR = re.compile(
    rf"{_ADVERBS}(?:(?:{_VERBS.replace(' ', '|')}|hav|bear|keep|act|seek|wish|be)ing"
    rf"|(?:{_VERBES.replace(' ', '|')}"
    r"|ay|pren|ten|reconnaiss|inspir|refer|fond|agiss|gard|demeur|desir|sach|mett|souten)ant"
    r"|whereas|aware|alarmed|concerned|conscious|convinced|desirous|determined|disturbed|guided|mindful|cognizant"
    r"|(?:conscient|preoccupe|convaincu|alarme|resolu|persuade)e?s?|guidee?s? par|soucieu\w+|desireu\w+|attendu|vu)\b"
)
_OPERATIVE = re.compile(
    rf"{_ADVERBS}(?:(?:{_VERBS.replace(' ', '|')})e?s|(?:{_VERBES.replace(' ', '|')})e"
    r"|prend|reconnait|soumet|emet|souscrit|appuie|reste|dit|fait sien\w*|lance)\b"
)
# One of these is enough to make a text a resolution or a motion.
_ENACTING = re.compile(
    r"(?:now|therefore|and|be it|it is|further|hereby|[, ]){0,16}resolved(?:,? (?:that|by)\b|:|$)"
    r"|(?:that )?this (?:house|council|assembly|conference|congress|meeting|union|branch) "
    r"(?:believes|notes|calls|resolves|would|welcomes|regrets|recogni[sz]es|condemns)|(?:il est|qu.il soit) resolu"
)
_NUMBER = (
    r"(?!(?:19|20)\d\d\))(?:\d{1,4}(?:\.\d{1,3})* ?[.)°](?!\d)|\d{1,3}(?:\.\d{1,3})+(?= [A-ZÀ-Ý])"
    r"|\(\d{1,4}\)|(?:[A-Z]|[IVX]+)[.)](?= )"
    r"|(?i:section|sec\.|article) \d{1,4}[.:]|[OP]P ?\d{1,3}\b[.:]?)"
)
NUMBERED = re.compile(rf"{_NUMBER}\s*")
LETTERED = re.compile(r"(?:\( ?)?(?:([a-z])\1?|[ivx]+) ?\)\s*|(?:[a-km-z]|[ivx]+)\. ")
BULLET = re.compile(r"[-–—*•·▪●◦\uf0b7]\s+")
# Scans read a first paragraph's 1 as the letter l.
MARKER = re.compile(rf"{NUMBERED.pattern}|{LETTERED.pattern}|{BULLET.pattern}|l ?\. ")
# The body that adopts the text, and the same as a paragraph of its own.
ORGAN = re.compile(
    r"(?i)(?:the |l[ae] |l ?['’] ?)[^.,;:]{0,60}"
    r"\b(?:assembl[yée]+|council|conseil|conf[ée]rence|commi\w+|comité|parl\w+ment|board|senate)\b"
)
AUTHOR = re.compile(rf"{ORGAN.pattern}[^.;:]{{0,80}},$")
# Recommendations and declarations say what should be, where resolutions decide.
DUTY = re.compile(
    r"(?i)(?<!you )\b(?:should|shall|must|doi(?:t|vent)|devr(?:ait|aient|a|ont)|il (?:convien|importe|fau)\w+"
    r"|(?:is|est|serait) (?:desirable|souhaitable|désirable))\b"
)


def _opening(text: str) -> str:
    marker = MARKER.match(text)
    words = unicodedata.normalize("NFD", text[marker.end() if marker else 0 :][:120].lower())
    return re.sub("[\u0300-\u036f]", "", words)


def is_preambular(text: str) -> bool:
    return _PREAMBULAR.match(_opening(text)) is not None


def is_operative(text: str) -> bool:
    return _OPERATIVE.match(_opening(text)) is not None


def is_enacting(text: str) -> bool:
    return _ENACTING.match(_opening(text)) is not None


def opens_clause(text: str) -> bool:
    return is_preambular(text) or is_operative(text) or is_enacting(text)


def is_closed(text: str) -> bool:
    """Ends as a paragraph does: in punctuation, perhaps before a footnote's number or a last `and`."""
    return (
        re.search(r"(?:[,;:.!?—][\s\"”»)\]]*(?:(?<!\d[.,])\d{1,2})?|; (?:and|et|or)|be it(?: further)?)$", text[-20:])
        is not None
    )
