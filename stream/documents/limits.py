"""How much one document may hold. Each limit is far above any real resolution."""

from ...schemas.errors import InputError

MAX_FILE_BYTES = 25_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_PAGES = 1_000
MAX_LINES = 100_000
MAX_CHARACTERS = 3_000_000
MAX_PARAGRAPHS = 5_000
MAX_PARAGRAPH_CHARACTERS = 50_000
MAX_BRACKETS = 50_000


def check(amount: int, limit: int, unit: str) -> None:
    """The caller adds the file's name."""
    if amount > limit:
        raise InputError(f"more than the limit of {limit:,} {unit}; split the document")
