"""Tells a Slack-compatible webhook of a flag."""

import asyncio
import time
from html import escape
from urllib.parse import quote, urlsplit

import httpx

from ...schemas.actions import Mark
from ...schemas.errors import InputError, ServerError
from ...schemas.printing import printable
from ..web.guard import is_loopback

_FIRST_WAIT, _LONGEST_WAIT = 1.0, 60.0
_TRY_AGAIN = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)


def message(flag: Mark, viewer: str | None) -> dict[str, object]:
    """Slack reads `<!channel>` and links even in plain text, unless the brackets are escaped."""
    lines = [f"{flag.author} flagged, in {flag.debate}:", f"{flag.speaker or 'Unnamed'}: “{flag.quote}”"]
    # Mattermost, which takes the same messages, finds `@channel` in any text.
    lines = [escape(printable(line), quote=False).replace("@", "@\u200b") for line in lines]
    if viewer and flag.place:
        lines.append(f"{viewer.rstrip('/')}/?debate={quote(flag.debate)}#at-{flag.place.turn}-{flag.place.start}")
    return {"text": "\n".join(lines), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


class Webhook:
    """Its address is a secret, which no message holds."""

    def __init__(self, url: str) -> None:
        try:
            self._url, self._host = httpx.URL(url), urlsplit(url).hostname or ""
        except httpx.InvalidURL, ValueError:
            self._host = ""
        if not self._host or self._url.scheme not in ("http", "https"):
            raise InputError("HUSTINGS_WEBHOOK is an address that begins with https:// or http://")

    async def post(self, body: dict[str, object], until: float) -> None:
        """Tries again until that time. Raises ServerError."""
        wait = _FIRST_WAIT
        async with httpx.AsyncClient(trust_env=not is_loopback(self._host), timeout=10) as client:
            while True:
                try:
                    answer = await client.post(self._url, json=body)
                except httpx.HTTPError as error:
                    fault, asked = f"the webhook could not be reached ({type(error).__name__})", ""
                else:
                    if answer.is_success:
                        return
                    fault, asked = f"the webhook answered {answer.status_code}", answer.headers.get("retry-after", "")
                    if not answer.is_server_error and answer.status_code not in _TRY_AGAIN:
                        raise ServerError(fault)
                pause = max(wait, int(asked) if asked.isdecimal() else 0)
                if time.time() + pause > until:
                    raise ServerError(fault)
                await asyncio.sleep(pause)
                wait = min(2 * wait, _LONGEST_WAIT)
