"""One self-contained HTML page: the viewer, with the debate's events in it in place of a server."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape

from ...schemas.printing import harmless, printable
from ...schemas.side_stream import Noted
from ..documents.page import digest
from ..timeline import Cursor, Timeline
from ..web import STATIC

_SHEET = re.compile(r'\s*<link rel="stylesheet" href="static/(\S+)">')
_SCRIPT = '<script type="module" src="static/main.js"></script>'
_START = 'import "main.js";'


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    timeline, plain, debate = Timeline(str), [], ""
    for turn, analysis in turns:
        timeline.add_turn(turn)
        for record in analysis:
            timeline.add_analysis(record)
        debate = turn.debate
        plain.append(f"<p><b>{escape(printable(turn.speaker))}</b> {escape(printable(turn.text))}</p>")
    page = (STATIC / "index.html").read_text("utf-8")
    style = "".join((STATIC / name).read_text("utf-8") for name in _SHEET.findall(page))
    modules = json.dumps({"imports": {file.name: _module(file.read_text("utf-8")) for file in STATIC.glob("*.js")}})
    scripts = f"data: {digest(modules)} {digest(_START)}"
    media = "img-src data:; media-src blob: http: https:"
    policy = f"default-src 'none'; {media}; style-src {digest(style)}; script-src {scripts}"
    # In JSON, `<` stands only in strings, where its escape means the same and cannot end the element.
    events = harmless(f"[{','.join(Cursor[str]().advance(timeline))}]").replace("<", "\\u003c")
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>\n'
        f'<script type="importmap">{modules}</script>\n<script type="module">{_START}</script>\n'
        f'<script type="application/json" id="events" data-debate="{escape(debate)}">{events}</script>'
    )
    before, _, rest = _SHEET.sub("", page).partition(_SCRIPT)
    body, _, after = re.split(r"(?s)<noscript>(.*)</noscript>", rest)
    title = before.replace("<title>", f"<title>{escape(debate)} · ")
    yield f"{title}{head}{body}<noscript>{''.join(plain)}</noscript>{after}".encode()


def _module(source: str) -> str:
    """A module with no address of its own can import others only by the names in the page's map."""
    return "data:text/javascript;base64," + b64encode(source.replace(' from "./', ' from "').encode()).decode()
