"""All that the side stream asks of the models, from records to records."""

from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from ...gguf.llama import Floats
from ...schemas.messages import Analysis, Statement
from ...schemas.resolutions import Findings, Resolution, Tag
from ...schemas.side_stream import AnalysedResolution, LinkedStatement, TaggedStatement, TurnLinks, TurnPolicy
from .linking import Linker
from .pipeline import Pipeline
from .reading import Embeds


class Remembering:
    """A text is embedded once, for its tags and for its links. About 60 MB when full."""

    def __init__(self, embedder: Embeds) -> None:
        self._embedder = embedder
        self._rows: LRUCache[str, Floats] = LRUCache(16_384)

    def embed(self, texts: Sequence[str]) -> Floats:
        rows = {text: self._rows[text] for text in texts if text in self._rows}
        new = [text for text in dict.fromkeys(texts) if text not in rows]
        embedded = self._embedder.embed(new)
        rows |= {text: row.copy() for text, row in zip(new, embedded, strict=True)}
        self._rows.update(rows)
        return np.array([rows[text] for text in texts]) if texts else embedded


class Analyst:
    def __init__(self, embedder: Embeds, inventory: Sequence[Tag]) -> None:
        self._embedder = Remembering(embedder)
        self._pipeline = Pipeline(self._embedder, inventory)
        self._linkers: LRUCache[str, Linker] = LRUCache(64)

    def findings(self, resolution: Resolution) -> Findings:
        return self._pipeline.analyse(resolution)

    def policy(self, turn: Analysis) -> TurnPolicy:
        spoken = _statements(turn)
        tags = self._pipeline.tag([statement.text for statement in spoken])
        statements = (TaggedStatement(**dict(it), tags=own) for it, own in zip(spoken, tags, strict=True))
        return TurnPolicy(debate=turn.debate, turn=turn.turn, speaker=turn.speaker, statements=tuple(statements))

    def links(self, turn: Analysis, record: AnalysedResolution) -> TurnLinks:
        digest, spoken = record.attachment.digest, _statements(turn)
        if digest not in self._linkers:
            self._linkers[digest] = Linker(self._embedder, record.resolution, record.findings)
        links = self._linkers[digest].link([statement.text for statement in spoken])
        statements = (LinkedStatement(**dict(it), links=own) for it, own in zip(spoken, links, strict=True))
        return TurnLinks(debate=turn.debate, turn=turn.turn, speaker=turn.speaker, statements=tuple(statements))


def _statements(turn: Analysis) -> Sequence[Statement]:
    return sorted(turn.claims + turn.premises, key=lambda statement: statement.start)
