"""spaCy's DocBin: a Doc a turn."""

from collections.abc import Iterable, Iterator

import spacy
from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.util import filter_spans

from ...schemas.side_stream import Noted
from ...schemas.spans import LAYERS, Annotation


def fill(doc: Doc, found: Annotation) -> Doc:
    """A span that ends inside one of spaCy's tokens takes all of it. Entities that the Doc had give way to ours."""
    for layer in LAYERS:
        placed = [
            (doc.char_span(it.start, it.end, it.label, alignment_mode="expand"), it) for it in getattr(found, layer)
        ]
        scores = [ours.confidence for span, ours in placed if span]
        doc.spans[layer] = SpanGroup(doc, spans=[span for span, _ in placed if span], attrs={"scores": scores})
    # Where displaCy looks.
    doc.spans["sc"] = [*doc.spans["arguments"], *doc.spans["entities"]]
    taken = {token.i for span in doc.spans["entities"] for token in span}
    others = [span for span in doc.ents if taken.isdisjoint(range(span.start, span.end))]
    doc.set_ents(filter_spans([*doc.spans["entities"], *others]))
    return doc


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    tokenizer, docs = spacy.blank("en").tokenizer, DocBin(store_user_data=True)
    for each in turns:
        doc = fill(tokenizer(each.turn.text), each.turn)
        doc.user_data = each.turn.model_dump(include={"debate", "turn", "speaker", "start", "end"})
        if notes := each.notes:
            doc.user_data |= notes.model_dump(mode="json", include={"sentences", "relations", "references", "repeats"})
        docs.add(doc)
    yield docs.to_bytes()
