"""Draws a debate: final turns scroll by, and on a terminal the open ones are redrawn below them."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import aclosing

from rich.console import Console, ConsoleOptions
from rich.live import Live
from rich.text import Text

from ..stream.view import ShownTurn, View
from ..stream.web.client import Connected, Lost, Server, follow
from .highlights import heading, plain_line, speech
from .terminal import say

_FRAME_SECONDS = 0.05
_WIDEST = 120


class _Screen:
    def __init__(self) -> None:
        self.view = View()
        self._debate: str | None = None
        self._lost = False
        self._console = Console(force_terminal=sys.stdout.isatty())
        self._colour = self._console.color_system is not None and not self._console.no_color
        self._frame: asyncio.TimerHandle | None = None
        self.live = Live(
            self, console=self._console, auto_refresh=False, transient=True, redirect_stderr=sys.stderr.isatty()
        )

    def take(self, news: Connected | Lost | str | bytes) -> None:
        if isinstance(news, Connected):
            self._connected(news)
        elif isinstance(news, Lost):
            self._lost = True
            self.view.restart()
            say("Lost the server; reconnecting.")
        else:
            for turn in self.view.take(news):
                self._print(turn)
        if self._frame is None and self._console.is_interactive:
            self._frame = asyncio.get_running_loop().call_later(_FRAME_SECONDS, self._redraw)

    def _connected(self, news: Connected) -> None:
        if news.debate is None:
            say("Waiting for the first debate: send one with `hustings replay FILE`.")
        elif news.debate != self._debate:
            self._debate, self.view = news.debate, View()
            say(f"Watching {news.debate}." if news.begun else f"Waiting for {news.debate}, which has not begun.")
        elif self._lost:
            say("Reconnected.")
        self._lost = False
        self.view.restart()

    def _print(self, turn: ShownTurn) -> None:
        if self._console.is_terminal:
            self._console.print(Text("\n").join(self._lines(turn)))
        else:
            print(plain_line(turn), flush=True)

    def _redraw(self) -> None:
        self._frame = None
        if self.live.is_started:
            self.live.refresh()

    def _lines(self, turn: ShownTurn, most: int | None = None) -> list[Text]:
        """Of a turn with more lines than `most`, the heading and the latest words."""
        width = min(self._console.width, _WIDEST)
        words = speech(turn, self._colour)
        lines = list(words.wrap(self._console, width))
        if most is not None and len(lines) > most:
            lines = [Text("…", "dim"), *lines[len(lines) - most + 1 :]]
        return [Text(), heading(turn), *lines]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        """The live region. It must fit the screen, since lines that have scrolled off cannot be redrawn."""
        room = max(options.size.height - 2, 4)
        lines = [line for turn in self.view.open_turns() for line in self._lines(turn, room - 2)]
        yield from lines[-room:]


async def show(find: Callable[[], Server], debate: str | None, turns: int | None = None) -> None:
    """Draws the debate, or the newest, until that many turns are final or else for ever."""
    screen = _Screen()
    if sys.stdout.isatty():
        screen.live.start()
    try:
        async with aclosing(follow(find, debate)) as stream:
            async for news in stream:
                screen.take(news)
                if len(screen.view.finished) == turns:
                    return
    finally:
        screen.live.stop()
