"""Polls a StreamText event."""

import asyncio
from collections.abc import AsyncIterator

import httpx

from ...schemas.captions import Caption
from ...schemas.errors import InputError
from .protocols import explained
from .streamtext import Response

ADDRESS = "https://www.streamtext.net"

_PAGE = "/text-data.ashx"
_LONGEST_WAIT = 5.0
# One answer from behind our position may be a stale copy. This many in a row mean that the event began again.
_RESTARTED = 3


def feed_name(event: str) -> str:
    return f"streamtext {event}"


def page_url(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"StreamText's address is written http://HOST or https://HOST, not {address}")
    return url.copy_with(path=url.path.rstrip("/").removesuffix(_PAGE) + _PAGE)


async def poll(
    debate: str, event: str, url: httpx.URL, position: int, interval: float
) -> AsyncIterator[list[Caption] | InputError]:
    """For ever: what each poll after `position` brings, or why it failed."""
    wait, behind, session = interval, 0, 0
    async with httpx.AsyncClient(timeout=10, follow_redirects=True) as client:
        while True:
            try:
                response = await _fetch(client, url.copy_merge_params({"event": event, "last": position}))
            except InputError as error:
                yield InputError(f"StreamText event {event}: {error}")
                wait = max(min(2 * wait, _LONGEST_WAIT), interval)
            else:
                # With nothing new, it may answer 0 in place of the position.
                wait, behind = interval, behind + 1 if 0 < response.position < position else 0
                if response.position > position:
                    yield response.captions(debate, feed_name(event), f"{session}/{position}")
                    position = response.position
                elif behind == _RESTARTED:
                    position, session = 0, session + 1
                else:
                    yield []
            await asyncio.sleep(wait)


async def _fetch(client: httpx.AsyncClient, url: httpx.URL) -> Response:
    try:
        answer = await client.get(url)
    except httpx.HTTPError as error:
        raise InputError(f"no answer from {url.host} ({str(error) or type(error).__name__})") from None
    if answer.status_code == httpx.codes.NOT_FOUND:
        raise InputError("there is no such event, or it has not begun")
    if not answer.is_success:
        raise InputError(f"{url.host} answered {answer.status_code} {answer.reason_phrase}")
    with explained():
        return Response.model_validate_json(answer.text.removeprefix("\ufeff"))
