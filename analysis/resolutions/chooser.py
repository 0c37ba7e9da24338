"""What stages 3 to 5 ask of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...schemas.resolutions import ParagraphType, Relation, Tag
from .candidates import Pairs
from .heads import Estimates
from .paragraph_types import Typed
from .reading import Reading
from .retrieval import Offer, Retriever
from .settings import Settings


@dataclass(frozen=True)
class Case:
    """What stages 1 and 2 found, for each paragraph of a resolution or for each of some loose statements."""

    reading: Reading
    estimates: Estimates
    typed: Sequence[Typed]
    offers: Sequence[Offer]
    retriever: Retriever
    settings: Settings
    loose: bool = False


@dataclass(frozen=True)
class Opinion:
    """On one paragraph. `source` says where the confidences come from, and completes "Tags by ..."."""

    typed: Typed
    confidences: Mapping[Tag, float]
    source: str
    # What the chooser saw in favour of a tag, by its code.
    grounds: Mapping[str, str] = field(default_factory=dict)


class Chooser(Protocol):
    @property
    def name(self) -> str: ...

    def tags(self, case: Case) -> list[Opinion]: ...

    def relations(
        self, case: Case, types: Sequence[ParagraphType | None], pairs: Pairs
    ) -> list[tuple[Relation, float]]:
        """For each pair, the likeliest relation, and the confidence that there is one."""
        ...
