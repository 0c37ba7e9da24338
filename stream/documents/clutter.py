"""What a page carries besides the resolution: numbers, rules, printers' marks, footnotes and the record of the vote."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .blocks import Block
from .wording import MARKER, is_closed, opens_clause

_SYMBOL = r"(?:[AES]|TD|ST)/[\w./()-]+"
_CLUTTER = re.compile(
    rf"""[\W_]*+$ | <!--.*-->$ | [A-HJ-UWYZ]$ | \w\w$(?<![IVX])
    | [-–—\[ ]*(?i:page\ |p\.\ )?\d{{1,4}}(?:\ ?(?:/|of|sur|de)\ ?\d{{1,4}})?[-–—\] ]*$
    | \*?(?:GE\.)?\d\d-?\d{{5}}\b[\d\ ()EF*/]*$
    | (?i:united\ nations|nations\ unies|general\ assembly|assembl[ée]e\ g[ée]n[ée]rale)$
    | (?i:(?:security|human\ rights|economic\ and\ social)\ council)$ | \d+/\d+\.$
    | (?i:conseil\ (?:de\ sécurité|des\ droits\ de\ l.homme|économique\ et\ social))$
    | Distr\..{{0,80}}$ | (?i:please\ recycle|merci\ de\ recycler)\W*$
    | {_SYMBOL}(?:,?\ (?:et\ |and\ )?(?:Add|Corr|annex)[\w.]*)*$ | (?:\d+\ )?[IJ]bid\.""",
    re.VERBOSE,
)
_RULE = re.compile(r"[_—─-]{5,}$")
_FOOTNOTE = re.compile(r"\d{1,3} ?(?=[A-ZÀ-Ý])")
_CITATION = re.compile(rf"(?:See|Voir|Ibid|R[ée]solution|{_SYMBOL}|Official Records|Documents officiels)")
_MEETING = re.compile(
    r"(?i)\S{1,4}\d ?\S{0,3} (?:s[ée]ance|(?:plenary )?meeting)(?: pl[ée]ni\w+)?\W*"
    r"(?:(?:le )?\S{1,3} \S+ [\d/ ]{4,5}\W*)?$"
    r"|\[ ?adopt[ée]+d?\b"
)
_VOTES = re.compile(r"(?i)(?:le )?\d\d? \w+ \d{4}\W*$|(?:in favour|against|abstaining|ont voté|se sont abstenus)\b")


def is_clutter(text: str) -> bool:
    return _CLUTTER.match(text) is not None and not MARKER.fullmatch(text)


def without_clutter(blocks: Iterable[Block]) -> Iterator[Block]:
    """The block after any clutter is marked, since a page may have ended there."""
    dropped = under_rule = adopted = in_brackets = False
    for block in blocks:
        text = block.text
        clause = opens_clause(text) or block.heading
        if _MEETING.match(text) or (adopted and not clause and (in_brackets or _VOTES.match(text))):
            dropped = adopted = True
            in_brackets = (in_brackets or text.startswith("[")) and "]" not in text
        elif is_clutter(text) or _is_footnote(text, under_rule):
            dropped, under_rule = True, under_rule or _RULE.match(text) is not None
        else:
            yield replace(block, after_break=True) if dropped else block
            dropped = under_rule = adopted = in_brackets = False


def _is_footnote(text: str, under_rule: bool) -> bool:
    number = _FOOTNOTE.match(text)
    if not number or opens_clause(rest := text[number.end() :]):
        return False
    return under_rule or (_CITATION.match(rest) is not None and is_closed(text))
