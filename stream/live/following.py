"""The bytes of a pipe or a file, as they are written."""

import asyncio
import os
import select
import stat
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_CHUNK = 2**16
# How often a file is looked at. It counts towards a caption's delay.
_INTERVAL = 0.02
# Some programs empty their file and write it whole each time.
_SAVING = 0.1
_WITNESS = 256


def is_file(source: BinaryIO) -> bool:
    return stat.S_ISREG(os.fstat(source.fileno()).st_mode)


async def until_end(source: BinaryIO) -> AsyncIterator[bytes]:
    while True:
        # The event loop cannot watch a file, and a thread blocked in `read` would outlast Ctrl-C.
        ready, _, _ = await asyncio.to_thread(select.select, [source], [], [], 0.2)
        if ready:
            if not (data := os.read(source.fileno(), _CHUNK)):
                return
            yield data


async def until_replaced(path: Path) -> AsyncIterator[bytes]:
    """Ends once the file of that name no longer holds what has been read: it was emptied, written over or rotated."""
    file, offset, witness = os.open(path, os.O_RDONLY), 0, b""

    def holds() -> bool:
        # A file that was emptied may already have grown past the offset again, so its size does not tell.
        return os.pread(file, len(witness), offset - len(witness)) == witness

    try:
        while True:
            if not holds():
                await asyncio.sleep(_SAVING)
                if not holds():
                    return
            rotated = _is_another(path, file)  # before the read, so that the old file's last lines are not missed
            if data := os.pread(file, _CHUNK, offset):
                offset, witness = offset + len(data), (witness + data)[-_WITNESS:]
                yield data
            elif rotated:
                with suppress(FileNotFoundError):
                    old, file = file, os.open(path, os.O_RDONLY)
                    os.close(old)
            else:
                await asyncio.sleep(_INTERVAL)
    finally:
        os.close(file)


def _is_another(path: Path, file: int) -> bool:
    try:
        return not os.path.samestat(path.stat(), os.fstat(file))
    except FileNotFoundError:  # moved away, and its writer may still have it open
        return False
