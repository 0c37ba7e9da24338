"""The words by which two statements are compared."""

import re

_WORD = re.compile(r"\d[\d,.]*\d|\w+(?:'\w+)?")
_NEGATION = re.compile(r"\b(?:no|not|never|nobody|none|nothing|neither|cannot|without)\b|n't\b")
_EMPTY = frozenset(
    """a about actually after again all already also always am an and any anything are as at back be because been
    before being believe both but by can certainly clearly could did do does doing done even ever every fact for frankly
    from get gets getting go going gonna got had has have having he her here him his how i if in indeed into is it its
    just kind know let like look lot make many may me mean might much must my need no not now of oh on one only or other
    ought our out over really said say says see shall she should simply so some something still such sure tell than
    that the their them then there these they thing things think this those to today tonight too uh up us very want was
    way we well were what when where whether which while who why will with would yes you your never don didn doesn isn
    aren wasn weren won wouldn couldn shouldn haven hasn cannot""".split()  # noqa: SIM905
)
_UNITS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMERALS = {word: str(value) for value, word in enumerate(_UNITS, 2)}
_NUMERALS |= {"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "per": "percent", "cent": ""}
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|y|(?<!s)s)$")
_STEM = 7


def plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("%", " percent")


def terms(text: str) -> frozenset[str]:
    """The stems of the words that tell what `text` is about. Numbers are in digits."""
    words = (word.partition("'")[0].replace(",", "") for word in _WORD.findall(plain(text)))
    telling = (_NUMERALS.get(word, word) for word in words if word not in _EMPTY)
    return frozenset(word if word[0].isdigit() else _ENDING.sub("", word)[:_STEM] for word in telling if word)


def negated(text: str) -> bool:
    return bool(_NEGATION.search(plain(text)))
