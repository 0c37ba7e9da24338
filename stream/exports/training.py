"""The turns whose words or spans people have corrected, as the JSON lines that `hustings train` reads."""

from collections.abc import Iterable, Iterator

from ...schemas.desk_events import ActionEvent
from ...schemas.printing import json_line
from ...schemas.side_stream import Noted

_SPANS = {"__all__": {"start", "end", "label"}}


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    for each in turns:
        if authors := [it.author for it in each.of_kind(ActionEvent) if it.kind in ("words", "tag", "untag")]:
            line = each.turn.model_dump(include={"debate", "turn", "speaker", "text", "model"})
            line |= each.turn.model_dump(include={"arguments": _SPANS, "entities": _SPANS})
            yield f"{json_line(line | {'corrected_by': list(dict.fromkeys(authors))})}\n".encode()
