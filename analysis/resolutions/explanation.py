"""`think`: what decided each answer, put together from the decisions themselves."""

from collections import Counter
from collections.abc import Sequence

from ...schemas.resolutions import ChosenTag, Finding, Link
from .chooser import Case, Opinion


def explain_paragraph(
    case: Case, opinion: Opinion, tags: Sequence[ChosenTag], links: Sequence[Link], candidates: int
) -> str:
    typed, settings = opinion.typed, case.settings
    parts = [f"{(typed.type or 'no type').capitalize()}, because {typed.reason}."]
    if opinion.source:
        grounds = {code: f" ({ground})" for code, ground in opinion.grounds.items()}
        chosen = ", ".join(f"{tag.code} {tag.confidence:.2f}{grounds.get(tag.code, '')}" for tag in tags)
        parts.append(f"Tags by {opinion.source}: {chosen or 'none'}.")
        codes = {tag.code for tag in tags}
        if left := [(confidence, tag.code) for tag, confidence in opinion.confidences.items() if tag.code not in codes]:
            confidence, code = max(left)
            low = confidence < settings.tag_threshold
            why = f"is under the threshold of {settings.tag_threshold:g}" if low else "is past a cap or not retrieved"
            parts.append(f"The next, {code} {confidence:.2f}, {why}.")
    if links:
        chosen = ", ".join(f"{link.relation} to {link.paragraph} ({link.confidence:.2f})" for link in links)
        parts.append(f"Relations, out of {candidates} weighed: {chosen}.")
    elif candidates:
        parts.append(f"No relation, out of {candidates} weighed, reaches {settings.link_threshold:g}.")
    return " ".join(parts)


def explain_resolution(case: Case, findings: Sequence[Finding], chooser: str) -> str:
    types, settings = Counter(finding.type for finding in findings), case.settings
    method = "numbers and opening words" if settings.types == "rule" else "opening words, numbers, wording and order"
    return (
        f"{types['preambular']} preambular, {types['operative']} operative and {types[None]} headings or formulas, "
        f"told apart by their {method}. Tags and relations by {chooser}. Each paragraph was weighed against the "
        f"{settings.window} before it and the {settings.similar} earlier ones most like it."
    )
