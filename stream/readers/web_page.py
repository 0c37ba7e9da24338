"""A transcript on a web page: the part of the page that holds the speakers, read as a written transcript."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .fragments import Fragment
from .layouts import is_name_alone, labelled_lines, with_lost_breaks
from .lines import Line
from .source import Source
from .text import read_lines

if TYPE_CHECKING:
    from lxml.etree import _Element

# The block elements around a line, from the outermost in.
Around = tuple["_Element", ...]

# ruff: noqa: SIM905  (word lists read better as text)
_BLOCKS = frozenset(
    "html body main article section div p br hr li ul ol dl tr table blockquote pre center h1 h2 h3 h4 h5 h6".split()
) | {"dt"}
_CLUTTER = frozenset(
    "head title script style noscript template svg iframe nav aside footer button select figure figcaption".split()
)
_CLUTTER_CLASS = re.compile(
    r"(?<![^\s_-])(ads?|advert\w*|share|social|newsletter|promo|related|cookies?|comments|sidebar|menu|breadcrumbs?"
    r"|footer|footnote|citation)(?![^\s_-])"
)
_OPENING = re.compile(
    r"\s*<(!doctype html|!--|html|head|body|meta|div|p|h\d|article|section|main|table|pre|span|b|strong)\b", re.I
)
_PAGE = re.compile(r"<(html|body)[\s>]|</p>\s*<p[\s>]|^<p[\s>].*</p>", re.IGNORECASE | re.MULTILINE)


def recognises(source: Source) -> bool:
    opening = source.text[:3000]
    tagged_line = re.search(r"^\s?<\w", opening, re.MULTILINE)
    if opening.lstrip().startswith("<?xml"):
        return "<html" in opening
    return bool(_OPENING.match(opening) or (tagged_line and _PAGE.search(opening)))


def read(source: Source) -> Iterator[Fragment]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(source.text.encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        raise source.fault(error.line, f"broken HTML: {error.message.strip()}")
    if page is None:
        return iter(())
    placed = _without_headings(list(_lines(page)))
    lines = labelled_lines(line for line, _ in placed)
    kept = [line for line, _ in placed[_transcript(lines, [around for _, around in placed])]]
    return read_lines(labelled_lines(with_lost_breaks(kept)))


def _lines(page: _Element) -> Iterator[tuple[str, Around]]:
    """Each line of the page's text."""
    from lxml import etree

    parts: list[str] = []
    around: list[_Element] = []
    size = sum(map(len, page.itertext()))
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            text, parts = "".join(parts), []
            preformatted = bool(around) and around[-1].tag == "pre"
            for line in text.split("\n") if preformatted else [text.replace("\n", " ")]:
                if line.strip():
                    yield line, tuple(around[:40])
            around.append(element) if event == "start" else around.pop()
        if event == "end":
            parts.append((" " if element.tag in ("td", "th") else "") + (element.tail or ""))
        elif _is_clutter(element, size):
            walk.skip_subtree()
        else:
            parts.append(element.text or "")


def _is_clutter(element: _Element, page_size: int) -> bool:
    if element.tag in _CLUTTER:
        return True
    # A class such as `has-sidebar` may be on the element that holds the whole transcript.
    named = _CLUTTER_CLASS.search(f"{element.get('class', '')} {element.get('id', '')}".lower())
    return bool(named) and sum(map(len, element.itertext())) < min(1500, page_size / 4)


def _without_headings(lines: list[tuple[str, Around]]) -> list[tuple[str, Around]]:
    """Headings of one rank stay if they name the speakers."""
    ranks = [next((block.tag for block in around if re.fullmatch(r"h\d", block.tag)), None) for _, around in lines]
    uses = Counter((rank, line.strip()) for rank, (line, _) in zip(ranks, lines, strict=True) if rank)
    naming = {rank for (rank, line), count in uses.items() if count > 1 and is_name_alone(line.removesuffix(":"))}
    return [line for line, rank in zip(lines, ranks, strict=True) if rank is None or rank in naming]


def _transcript(lines: list[Line], places: list[Around]) -> slice:
    """The lines of the innermost element that holds the speakers who return, or else nearly all the prose."""
    uses = Counter(line.label for line in lines if line.label)
    weights = [int(bool(line.label) and uses[line.label or ""] > 1) for line in lines]
    share = 1.0
    if not any(weights):
        weights = [int(bool(line.label)) for line in lines]
    if sum(weights) < 2:
        weights, share = [len(line.whole) if len(line.whole) > 80 else 0 for line in lines], 0.9
    held: Counter[tuple[int, _Element]] = Counter()
    for weight, around in zip(weights, places, strict=True):
        if weight:
            held.update(dict.fromkeys(((n, block) for n, block in enumerate(around) if block.tag != "p"), weight))
    enough = share * sum(weights)
    depth, holder = max((key for key in held if held[key] >= enough), key=lambda key: key[0], default=(0, None))
    inside = [n for n, around in enumerate(places) if around[depth : depth + 1] == (holder,)]
    return slice(inside[0], inside[-1] + 1) if inside else slice(None)
