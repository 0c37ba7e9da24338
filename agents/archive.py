"""The statements of the latest debates, in which repeats are looked for."""

import asyncio
from collections.abc import Iterable

from ..analysis.notes.repeats import Statements
from ..analysis.notes.taker import ARCHIVED_DEBATES
from ..schemas.messages import Debate, TaggedTurn
from ..stream.broker import topics
from ..stream.broker.reader import readable
from ..stream.broker.store import Store


class Archive:
    """It holds a fixed number of debates, and reads each one's records once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Each one's statements, and the offset that they reach to.
        self._held: dict[str, tuple[Statements, int]] = {}

    async def before(self, debate: Debate) -> list[Statements]:
        """Those that began before that one, the latest first, as they stand now."""
        others = (entry for entry in await self._store.debates() if entry.family != debate.family)
        wanted = [entry for entry in others if entry.created < debate.created][:ARCHIVED_DEBATES]
        homes = {entry.debate: self._store.home(topics.EVENTS, entry.debate) for entry in wanted}
        held = {
            entry.debate: self._held.get(entry.debate) or (Statements(), entry.offsets.get(topics.EVENTS, 0))
            for entry in wanted
        }
        if not held:
            return []
        ends = await self._store.reader.ends(list(set(homes.values())))
        starts = {home: min(held[name][1] for name in held if homes[name] == home) for home in ends}

        def add(turns: Iterable[TaggedTurn]) -> None:
            for turn in turns:
                if turn.debate in held:
                    held[turn.debate][0].add(turn)

        async for batch in self._store.reader.scan(starts):
            await asyncio.to_thread(add, readable(TaggedTurn, batch))
        self._held = {name: (statements, ends[homes[name]]) for name, (statements, _) in held.items()}
        return [statements for statements, _ in held.values()]
