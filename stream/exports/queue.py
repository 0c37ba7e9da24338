"""The queue as CSV: a row an item."""

from collections.abc import Iterable, Iterator

from ...schemas.desk_events import ItemEvent
from ...schemas.side_stream import Noted
from .spreadsheet import ITEM_COLUMNS, Row, encoded, header, item_cells, moment

_COLUMNS = [
    *("debate", "turn", "time", "speaker", "text", *ITEM_COLUMNS, "finished_by", "finished", "watchlist"),
    *("earlier_claim", "earlier_rating", "earlier_link", "item"),
]


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    items = [item for each in turns for item in each.of_kind(ItemEvent)]
    yield header(_COLUMNS)
    yield encoded(_COLUMNS, map(_row, sorted(items, key=lambda it: (it.turn is None, it.turn or 0, it.start or 0))))


def _row(item: ItemEvent) -> Row:
    row: Row = item.model_dump(include={"debate", "turn", "time", "speaker", "text", "item"}) | item_cells(item)
    if item.verdict:
        row |= {"finished_by": item.verdict.author, "finished": moment(item.verdict.at)}
    for check in item.checks[:1]:
        row |= {f"earlier_{name}": value for name, value in check}
    return row | {"watchlist": ", ".join(item.watched)}
