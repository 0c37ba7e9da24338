"""The list of debates, and which of them are live."""

import time

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..broker import topics
from ..broker.store import Store

# In seconds. A debate is live if speech has come for it within so long: a replayed turn can last minutes.
_QUIET = 180
# Every open page asks again and again.
_REMEMBERED = 10


def debates_route(store: Store) -> Route:
    heard: dict[str, float] = {}
    checked = 0.0

    async def debates(_: Request) -> Response:
        nonlocal checked, heard
        if (now := time.time()) - checked > _REMEMBERED:
            # From a little before the last look, since the broker's clock may not be ours.
            since, checked = max(checked - _REMEMBERED, now - _QUIET), now
            latest = heard | await store.last_heard([topics.TURNS, topics.CAPTIONS], since)
            heard = {debate: at for debate, at in latest.items() if now - at < _QUIET}
        return JSONResponse(
            [
                {"debate": it.debate, "created": it.created, "live": it.debate in heard or now - it.created < _QUIET}
                for it in await store.debates()
            ]
        )

    return Route("/debates", debates)
