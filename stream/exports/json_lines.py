"""A JSON line a turn."""

from collections.abc import Iterable, Iterator

from ...schemas.desk_events import ActionEvent, ItemEvent
from ...schemas.printing import json_line
from ...schemas.side_stream import Noted

_FIELDS = ("debate", "turn", "speaker", "text", "start", "end", "arguments", "entities", "repairs")


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    for each in turns:
        known = each.turn.model_dump(include=set(_FIELDS))
        notes = each.notes.model_dump(exclude={"version", "kind", "debate", "turn"}) if each.notes else {}
        work = {
            "actions": [it.model_dump(include={"kind", "author", "at", "summary"}) for it in each.of_kind(ActionEvent)],
            "queue": [
                it.model_dump(exclude={"version", "debate", "id", "final", "type"}) for it in each.of_kind(ItemEvent)
            ],
        }
        notes |= {name: some for name, some in work.items() if some}
        yield f"{json_line({name: known[name] for name in _FIELDS} | notes)}\n".encode()
