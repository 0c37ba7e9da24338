"""The agent that gives statements their policy tags, and links them to their debate's resolution."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cachetools import LRUCache

from ..schemas.messages import Analysis
from ..schemas.side_stream import ANALYSIS_RECORD, AnalysedResolution, TurnLinks, TurnPolicy
from ..stream.attaching import analysis_so_far
from ..stream.broker import topics
from ..stream.broker.reader import one_of
from ..stream.broker.store import Store
from .background import Background
from .deliveries import Delivery, reject

if TYPE_CHECKING:  # the models' libraries are imported with the models, in the background
    from ..analysis.resolutions.linking_analyst import Analyst

log = logging.getLogger(__name__)


@dataclass
class _Progress:
    resolution: AnalysedResolution | None = None
    # The kind of record and the turn's number.
    done: set[tuple[str, int]] = field(default_factory=set)


class Linking:
    """Reads `hustings.analysis`, where a debate's statements and its resolution stand in one order.

    Whichever of the two comes second makes the links. All its state follows from that topic.
    """

    def __init__(self, store: Store, background: Background[Analyst]) -> None:
        self._store, self._background = store, background
        self._debates: LRUCache[str, _Progress] = LRUCache(256)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        for delivery in batch:
            record = one_of(ANALYSIS_RECORD, delivery)
            if isinstance(record, Analysis):
                await self._complete(record, delivery)
            elif isinstance(record, AnalysedResolution):
                progress = await self._progress(record.debate)
                progress.resolution = progress.resolution or record
                spoken = [it async for it in analysis_so_far(self._store, record.debate) if isinstance(it, Analysis)]
                for turn in spoken:
                    await self._complete(turn, delivery)
        return []

    async def _progress(self, debate: str) -> _Progress:
        if debate not in self._debates:
            progress = _Progress()
            async for record in analysis_so_far(self._store, debate):
                if isinstance(record, AnalysedResolution):
                    progress.resolution = progress.resolution or record
                elif isinstance(record, TurnPolicy | TurnLinks):
                    progress.done.add((record.kind, record.turn))
            self._debates[debate] = progress
        return self._debates[debate]

    async def _complete(self, turn: Analysis, cause: Delivery) -> None:
        """Does what is still missing. A turn that was tagged twice comes twice, and its first record counts."""
        if not turn.claims and not turn.premises:
            return
        progress = await self._progress(turn.debate)
        steps: dict[str, Callable[[Analyst], TurnPolicy | TurnLinks]] = {"policy": lambda it: it.policy(turn)}
        if resolution := progress.resolution:
            steps["links"] = lambda it: it.links(turn, resolution)
        for kind, step in steps.items():
            if (kind, turn.turn) in progress.done:
                continue
            progress.done.add((kind, turn.turn))
            try:
                record = await self._background.run(step)
            except Exception as error:
                log.exception("No %s for turn %s of %s", kind, turn.turn, turn.debate)
                await reject(self._store, cause, f"no {kind} for turn {turn.turn}, as the analysis failed: {error}")
            else:
                key = topics.unique_key(turn.debate, turn.turn, kind)
                await self._store.publish(topics.ANALYSIS, record, key)
