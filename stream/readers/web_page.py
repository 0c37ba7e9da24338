"""A transcript on a web page: the part of the page that holds the speakers, read as a written transcript."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .fragments import Fragment
from .labels import looks_like_name
from .lines import parse_line
from .source import Source
from .text import read_lines

if TYPE_CHECKING:
    from lxml.etree import _Element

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
    r"\s*<(!doctype html|!--|html|head|body|meta|div|p|h\d|article|section|main|table|b|strong)\b", re.I
)
_PAGE = re.compile(r"<(html|body)[\s>]|</p>\s*<p[\s>]|^<p[\s>].*</p>", re.IGNORECASE | re.MULTILINE)


def recognises(source: Source) -> bool:
    opening = source.text[:3000]
    tagged_line = opening.lstrip().startswith("<?xml") or re.search(r"^\s?<\w", opening, re.MULTILINE)
    if opening.lstrip().startswith("<?xml"):
        return "<html" in opening
    return bool(_OPENING.match(opening) or (tagged_line and _PAGE.search(opening)))


def read(source: Source) -> Iterator[Fragment]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(source.text.encode(), parser)
    for error in parser.error_log.filter_from_fatals():  # type: ignore[attr-defined]  # missing from the stubs
        raise source.fault(error.line, f"broken HTML: {error.message.strip()}")
    if page is None:
        return iter(())
    return read_lines(_transcript(list(_lines(page))))


def _lines(page: "_Element") -> Iterator[tuple[str, tuple["_Element", ...]]]:
    """Each line of the page's text, with the elements around it from the outermost in."""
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


def _is_clutter(element: "_Element", page_size: int) -> bool:
    if element.tag in _CLUTTER:
        return True
    if re.fullmatch(r"h\d", str(element.tag)):
        return not "".join(map(str, element.itertext())).rstrip().endswith(":")
    # A class such as `has-sidebar` may be on the element that holds the whole transcript.
    named = _CLUTTER_CLASS.search(f"{element.get('class', '')} {element.get('id', '')}".lower())
    return bool(named) and sum(map(len, element.itertext())) < min(1500, page_size / 4)


def _transcript(lines: list[tuple[str, tuple["_Element", ...]]]) -> list[str]:
    """The lines of the innermost element that holds nearly all the labels, or else nearly all the prose."""
    labels = [parse_line(line).label for line, _ in lines]
    uses = Counter(label for label in labels if label and looks_like_name(label))
    # A speaker who returns outweighs the odd `Contact:` in the margin.
    weights = [min(uses[label], 10) if label else 0 for label in labels]
    if sum(weights) < 2:
        weights = [len(line) if len(line) > 80 else 0 for line, _ in lines]
    held: Counter[tuple[int, _Element]] = Counter()
    for weight, (_, around) in zip(weights, lines, strict=True):
        if weight:
            held.update(dict.fromkeys(((n, block) for n, block in enumerate(around) if block.tag != "p"), weight))
    total = sum(weights)
    depth, holder = max((key for key in held if held[key] >= 0.9 * total), key=lambda key: key[0], default=(0, None))
    inside = [holder is None or around[depth : depth + 1] == (holder,) for _, around in lines]
    # Never fewer than all the lines of the speakers who return.
    spoken = [n for n, label in enumerate(labels) if inside[n] or (label and uses[label] > 1)]
    return [line for line, _ in lines[spoken[0] : spoken[-1] + 1]] if spoken else []
