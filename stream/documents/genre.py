"""Whether a text is a resolution, as opposed to a letter, a recipe, a report or a transcript."""

from ...schemas.resolutions import Resolution
from .titles import names_resolution
from .wording import AUTHOR, NUMBERED, is_closed, is_enacting, is_operative, is_preambular


def is_resolution(resolution: Resolution) -> bool:
    texts = [paragraph.text for paragraph in resolution.paragraphs]
    # Prose also opens sentences with "Considering", but ends them with a full stop.
    recitals = sum(
        is_preambular(text) and (text.lower().startswith("whereas") or not text.endswith(".")) and is_closed(text)
        for text in texts
    )
    decisions = sum(is_operative(text) and is_closed(text) for text in texts)
    numbered = sum(NUMBERED.match(text) is not None and len(text) > 40 and is_closed(text) for text in texts)
    announced = names_resolution(resolution.title) or any(AUTHOR.match(text) for text in texts[:3])
    clauses = recitals + decisions
    if any(map(is_enacting, texts)) or (recitals and clauses + numbered >= max(2, len(texts) / 4)):
        return True
    if announced:
        return clauses + numbered >= max(1, len(texts) / 4)
    return clauses > len(texts) / 2
