import asyncio
import time

import pytest
from webhook import mock_webhook

from hustings.schemas.actions import Mark
from hustings.schemas.errors import ServerError
from hustings.stream.desk.webhook import Webhook, message


def test_speech_mentions_nobody_and_links_nowhere():
    flag = Mark(kind="flag", debate="d", author="A", quote="<!channel> @here <https://example.org|x> \x1b[0m")
    assert not any(sign in message(flag, None)["text"] for sign in ("<", "@here", "\x1b"))


@pytest.mark.parametrize(("statuses", "seconds", "tries"), [((404,), 60, 1), ((500, 500, 500), 2.5, 2)])
def test_a_refusal_or_the_end_of_its_time_is_told_without_the_address(statuses, seconds, tries):
    with (
        mock_webhook(*statuses) as (url, posts),
        pytest.raises(ServerError, match=f"^the webhook answered {statuses[0]}$"),
    ):
        asyncio.run(Webhook(url).post({"text": "x"}, time.time() + seconds))
    assert 1 <= posts.qsize() <= tries
