"""A live feed's messages, saved in a file, read as an archive."""

from collections.abc import Iterator

from ...schemas.errors import InputError
from ..readers.fragments import Fragment
from ..readers.source import Source
from .assembler import Assembler
from .protocols import translate


def fragments(source: Source) -> Iterator[Fragment]:
    assembler, turns, keys = Assembler("recorded"), [], []
    for line, message in source.values:
        try:
            captions = translate(assembler.debate, message)
        except InputError as error:
            raise source.fault(line, str(error)) from None
        for caption in captions:
            # The file does not say when its messages came, so no silence falls between them.
            turns += assembler.add(caption, at=0)
            keys.append(caption.content)
    turns += assembler.finish()
    # Speech with no speakers at all is left to be cut into passages.
    divided = any(turn.speaker for turn in turns) or ">>" in "".join(keys)
    for turn in turns:
        yield Fragment(turn.text, turn.speaker if divided else None, turn.start, turn.end, turn.times)
