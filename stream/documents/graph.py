"""The relation graph as an arc diagram: paragraphs down a line in their order, and an arc for each relation."""

from dataclasses import dataclass

from ...schemas.resolutions import Findings

# In pixels. Arcs swing left of the line, and the paragraphs' opening words stand to its right.
STEP = 22
AXIS = 132
WIDTH = 350


@dataclass(frozen=True)
class Arc:
    source: int
    target: int
    relation: str
    path: str


def heights(findings: Findings) -> dict[int, int]:
    return {finding.number: STEP * place + STEP // 2 for place, finding in enumerate(findings.paragraphs)}


def arcs(findings: Findings) -> list[Arc]:
    """The longest first, so that short ones are drawn over them."""
    y = heights(findings)
    spans = [(y[each.number] - y[link.paragraph], each, link) for each in findings.paragraphs for link in each.links]
    longest = max([12 * STEP, *(span for span, *_ in spans)])
    found = []
    for span, finding, link in sorted(spans, key=lambda each: -each[0]):
        # A cubic curve reaches three quarters of the way to its control points.
        swing = round(AXIS - 16 - (AXIS - 22) * (span / longest) ** 0.6 / 0.75)
        start, end = y[finding.number] - 2, y[link.paragraph] + 2
        path = f"M{AXIS - 5} {start}C{swing} {start} {swing} {end} {AXIS - 11} {end}"
        found.append(Arc(finding.number, link.paragraph, link.relation, path))
    return found
