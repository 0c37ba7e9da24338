"""Spans written into their text as tags: `<claim>We trust <person>Lincoln</person></claim>`."""

from dataclasses import dataclass

from .errors import InputError
from .repair import repair
from .spans import Annotation
from .tags import read_exactly


@dataclass(frozen=True)
class Validity:
    """For one turn, what the paper's text preservation rate and tag well-formedness rate count."""

    text_preserved: bool
    well_formed: bool

    @classmethod
    def before_repair(cls, annotation: Annotation) -> Validity:
        faults = {change.fault for change in annotation.repairs}
        return cls(text_preserved="text" not in faults, well_formed="tags" not in faults)


def render(text: str, annotation: Annotation) -> str:
    """Nothing is escaped: a reader tells tags from speech by the source text."""
    # At one offset: an entity closes, an argument closes, an argument opens, an entity opens.
    tags = [
        tag
        for depth, layer in enumerate((annotation.arguments, annotation.entities), 1)
        for span in layer
        for tag in ((span.start, depth, f"<{span.label}>"), (span.end, -depth, f"</{span.label}>"))
    ]
    parts, done = [], 0
    for at, _, tag in sorted(tags):
        parts += [text[done:at], tag]
        done = at
    return "".join(parts) + text[done:]


def parse(tagged: str, text: str) -> Annotation:
    """The spans exactly as tagged. Use `repair` for anything that may be damaged."""
    annotation = read_exactly(tagged, text)
    if annotation is None:
        faults = [f"{change.detail} at character {change.at}" for change in repair(text, tagged).repairs[:3]]
        raise InputError(f"the tagged text is not valid: {'; '.join(faults)}")
    return annotation


def validate(tagged: str, text: str) -> Validity:
    """Only an alignment can tell a damaged tag from a changed word, so this asks what repair would have to do."""
    return Validity.before_repair(repair(text, tagged))
