"""What a worker has to tell `serve` and its user. All else that it prints stays in its log."""

import json
from functools import cache

from .terminal import say

_NOTICE, _FACTS = "notice: ", "facts: "


@cache
def notify(line: str) -> None:
    """Each line once, however often the work is tried again."""
    say(_NOTICE + line)


def state(facts: dict[str, str]) -> None:
    say(_FACTS + json.dumps(facts))


class Listener:
    """Hears every line of the workers' output. It keeps the facts, and says each notice once."""

    def __init__(self) -> None:
        self.facts: dict[str, str] = {}
        self._said: set[str] = set()

    def __call__(self, line: str) -> None:
        if line.startswith(_FACTS):
            self.facts |= json.loads(line.removeprefix(_FACTS))
        elif line.startswith(_NOTICE) and line not in self._said:
            self._said.add(line)
            say(line.removeprefix(_NOTICE))
