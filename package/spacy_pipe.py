"""`nlp.add_pipe("hustings")`. spaCy imports this for every pipeline, so the model's code is imported on first use."""

import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from .api import Annotator


class Hustings:
    def __init__(self, min_confidence: float, settings: dict[str, Any]) -> None:
        self._least, self._settings = min_confidence, settings
        self._annotator: Annotator | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the model for itself."""
        return Hustings, (self._least, self._settings)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        from .api import Annotator, Speech
        from .stream.exports.docbin import fill

        if self._annotator is None:
            self._annotator = Annotator(**self._settings)
            weakref.finalize(self, self._annotator.close)
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            turns = (Speech(speaker=doc.user_data.get("speaker", ""), text=doc.text) for doc in batch)
            yield from map(
                fill, batch, (found.at_least(self._least) for found in self._annotator.tag_all(turns)), strict=True
            )


@Language.factory(
    "hustings",
    default_config={"engine": None, "model": None, "names": None, "threads": None, "min_confidence": 0.0},
    assigns=["doc.ents", "doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    engine: str | None,
    model: str | None,
    names: str | None,
    threads: int | None,
    min_confidence: float,
) -> Hustings:
    return Hustings(min_confidence, {"engine": engine, "model": model, "names": names, "threads": threads})
