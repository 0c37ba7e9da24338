import asyncio
import time

from hustings.agents.gathering import gathered


def groups(steps, patience):
    def results():
        for number, seconds in enumerate(steps):
            time.sleep(seconds)
            yield number

    async def collect():
        found = []
        try:
            async for group in gathered(results(), len(steps), patience):
                found.append(group)
        except TypeError:
            found.append("failed")
        return found

    return asyncio.run(collect())


def test_quick_results_go_together_and_do_not_wait_for_a_slow_one():
    assert groups([0, 0, 0, 1.5, 0], patience=0.5) == [[0, 1, 2], [3, 4]]


def test_results_before_a_failure_are_not_lost():
    assert groups([0, 0, "not a time", 0], patience=60) == [[0, 1], "failed"]
