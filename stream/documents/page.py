"""One self-contained HTML page for an analysed resolution."""

import base64
import hashlib
from collections import Counter, defaultdict
from importlib.resources import files

from ...schemas.resolutions import Findings, Resolution
from . import graph
from .wording import NUMBERED

# Each relation as its later paragraph tells it, and as its earlier one does.
_VERBS = {
    "supporting": ("supports", "supported by"),
    "complemental": ("complements", "complemented by"),
    "modifying": ("modifies", "modified by"),
    "contradictive": ("contradicts", "contradicted by"),
}


def as_html(resolution: Resolution, findings: Findings, inventory: str) -> str:
    from jinja2 import Environment, StrictUndefined

    template, style, script = (
        (files(__package__) / "report" / name).read_text("utf-8") for name in ("page.html", "page.css", "page.js")
    )
    incoming: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings.paragraphs:
        for link in finding.links:
            incoming[link.paragraph][link.relation].append(finding.number)
    tags = [tag for finding in findings.paragraphs for tag in finding.tags]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(
        resolution=resolution,
        findings=findings,
        inventory=inventory,
        rows=list(zip(resolution.paragraphs, findings.paragraphs, strict=True)),
        openings={p.number: _opening(p.english or p.text) for p in resolution.paragraphs},
        types=Counter(finding.type for finding in findings.paragraphs),
        relations=Counter(link.relation for finding in findings.paragraphs for link in finding.links),
        tags={tag.code: tag for tag in tags},
        uses=Counter(tag.code for tag in tags).most_common(),
        incoming=incoming,
        verbs=_VERBS,
        graph=graph,
        digits=len(str(max((each.number for each in findings.paragraphs), default=0))),
        heights=graph.heights(findings),
        arcs=graph.arcs(findings),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}",
    )


def _opening(text: str) -> str:
    """Without the paragraph's own number, which would be confused with its place in the document."""
    number = NUMBERED.match(text)
    return " ".join(text[number.end() if number else 0 :][:160].split())


def digest(text: str) -> str:
    """How a content security policy names an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
