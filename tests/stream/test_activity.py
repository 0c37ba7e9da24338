import time
from types import SimpleNamespace

from hustings.stream.activity import Activity
from hustings.stream.broker import topics


def heard(activity, debate, ago):
    at = 1000 * (time.time() - ago)
    activity.take(SimpleNamespace(topic=topics.TURNS, key=debate.encode(), timestamp=at, partition=0, offset=0))


def test_a_debate_is_live_until_three_minutes_after_its_last_speech():
    activity, long_ago = Activity(store=None), time.time() - 3600
    assert activity.live("new", created=time.time())
    assert not activity.live("old", created=long_ago)
    heard(activity, "old", ago=190)
    assert not activity.live("old", created=long_ago)
    heard(activity, "old", ago=170)
    assert activity.live("old", created=long_ago)
    assert not activity.live("another", created=long_ago)
