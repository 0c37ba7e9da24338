"""The logs of the debates that desks are working on, for the agents that read `hustings.actions`."""

from contextlib import aclosing

from cachetools import LRUCache

from ..analysis.desk.log import Log
from ..schemas.actions import ACTION, Action
from ..stream.broker.reader import one_of
from ..stream.broker.store import Store
from ..stream.desk.records import action_records
from .deliveries import Delivery


class Logs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._logs: LRUCache[str, Log] = LRUCache(128)

    async def after(self, delivery: Delivery) -> tuple[Action, Log] | None:
        """Its action, and the log with that added. None for a stray record."""
        if (action := one_of(ACTION, delivery)) is None:
            return None
        if (log := self._logs.get(action.debate)) is None:
            log = Log()
            async with aclosing(action_records(self._store, action.debate)) as records:
                async for record in records:
                    if record.offset < delivery.offset and (earlier := one_of(ACTION, record)):
                        log.add(earlier)
            self._logs[action.debate] = log
        log.add(action)
        return action, log
