"""Tables of scores."""

from rich import box
from rich.table import Table


def new_table(title: str, first: str, *columns: str) -> Table:
    table = Table(first, title=title, title_justify="left", caption_justify="left", box=box.SIMPLE_HEAD)
    for column in columns:
        table.add_column(column, justify="right")
    return table
