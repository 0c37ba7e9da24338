"""A debate's turns and their analysis, read back from Kafka."""

from collections import defaultdict

from ...schemas.errors import InputError
from ...schemas.messages import TaggedTurn
from ...schemas.side_stream import AnalysedResolution, AnalysisRecord, Noted
from ..attaching import analysis_so_far
from ..broker import topics
from ..broker.store import Store, readable


class NoSuchDebate(InputError):
    pass


async def stored(store: Store, debate: str) -> list[Noted]:
    """In order of number. The first record of each kind counts, and a resolution goes with the first turn."""
    entry, known = await store.locate(debate)
    # Analysis first: whatever turn it names is then among those that are read.
    analysis: dict[int | None, dict[str, AnalysisRecord]] = defaultdict(dict)
    async for record in analysis_so_far(store, debate):
        analysis[None if isinstance(record, AnalysedResolution) else record.turn].setdefault(record.kind, record)
    turns: dict[int, TaggedTurn] = {}
    async for batch in store.history(entry, topics.EVENTS):
        for turn in readable(TaggedTurn, batch):
            turns.setdefault(turn.turn, turn)
    if not turns:
        raise NoSuchDebate(f"the debate {debate} has no tagged turn yet" if known else f"there is no debate {debate}")
    return [Noted(turns[at], (*analysis.pop(None, {}).values(), *analysis[at].values())) for at in sorted(turns)]
