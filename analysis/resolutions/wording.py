"""A paragraph's words apart from its numbering, and the language that they are in."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

Language = Literal["en", "fr"]

# Bullets, page numbers such as "— 143 —", and labels such as "1.", "(3)", "2°", "b)" or "IV."
_NUMBER = r"\d{1,3} ?(?:[.)°—–](?!\d)|- |(?=[A-ZÀ-Ý][a-zà-ÿ']))"
_LETTER = r"(?:[a-zA-Z]|[ivx]{2,4}) ?(?:\)|\. )|[IVX]{2,4}\b"
_LEAD = re.compile(rf"(?:[\W_]*(?:{_NUMBER}|{_LETTER})){{0,3}}[\W_]*")
_FRENCH = frozenset("le la les l de des du d et que qu ces au aux un une est pour dans sur par en il qui".split())  # noqa: SIM905
_ENGLISH = frozenset("the of and to that in for is be should with by its as are".split())  # noqa: SIM905


def split_label(text: str) -> tuple[str, str]:
    """What stands before the first word, and the rest. The models read the rest, so numbering cannot sway them."""
    text = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    lead = _LEAD.match(text[:40])
    assert lead
    return lead[0], text[lead.end() :]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def stems(text: str, letters: int = 6) -> list[str]:
    """Words without accents or endings, which French and English then often share."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return [word.removesuffix("s")[:letters] or word for word in words(plain)]


def languages(texts: Sequence[str]) -> list[Language]:
    """A text with too few telling words is taken to be in the language of the rest."""
    leads = [sum(map(_frenchness, words(text))) for text in texts]
    overall = sum(leads)
    return ["fr" if (lead if abs(lead) > 1 else overall) > 0 else "en" for lead in leads]


def _frenchness(word: str) -> int:
    return (word in _FRENCH or not word.isascii()) - (word in _ENGLISH)
