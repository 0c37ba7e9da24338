"""The agent that sends flags to the operator's webhook, at least once each and in order."""

import time

from ..schemas.actions import Mark
from ..schemas.errors import ServerError
from ..stream.broker.store import Store
from ..stream.desk.webhook import Webhook, message
from .deliveries import Delivery, reject
from .logs import Logs

# In seconds. A flag is tried until it is so old; and a webhook that is set up today is not sent the archive's.
_TRIED_FOR, _STALE = 3600, 24 * 3600


class Notifying:
    def __init__(self, store: Store, webhook: Webhook, viewer: str | None) -> None:
        self._store, self._webhook, self._viewer, self._logs = store, webhook, viewer, Logs(store)

    async def __call__(self, batch: list[Delivery]) -> list[Delivery]:
        for delivery in batch:
            action, log = await self._logs.after(delivery) or (None, None)
            if not (log and isinstance(action, Mark)) or action.moved or time.time() - delivery.time > _STALE:
                continue
            # Two people who flag one sentence make one item, and one message.
            flags = (
                it.id for it in log.standing(Mark, log.items.get(action.item or action.id, ())) if it.kind == "flag"
            )
            if next(flags, None) == action.id:
                try:
                    await self._webhook.post(message(action, self._viewer), delivery.time + _TRIED_FOR)
                except ServerError as error:
                    await reject(self._store, delivery, str(error))
        return []
