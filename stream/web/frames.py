"""Sends a viewer many events in one write."""

import asyncio
from collections.abc import Sequence

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

# The ASGI extension, whose `outlet` is the connection's FramesProtocol.
EXTENSION = "hustings.frames"

_FRAMES_A_WRITE = 200
# In seconds: how long a viewer's full connection may take nothing.
_STALL = 10.0
# A viewer has nothing to say, and there are many of them.
_VIEWERS_MESSAGE_BYTES = 4096


def text_frame(text: str) -> bytes:
    """A server's frames are not masked, so one serves every viewer."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class FramesProtocol(WebSocketsSansIOProtocol):
    _sending = False

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"outlet": self}
        if self.scope["path"].startswith("/ws/"):
            self.conn.max_message_size = _VIEWERS_MESSAGE_BYTES
        await super().run_asgi()

    def keeps_up(self) -> bool:
        return self.writable.is_set() and not self._sending

    def write_frames(self, frames: Sequence[bytes]) -> None:
        if not self.close_sent and not self.transport.is_closing():
            self.transport.write(b"".join(frames))

    async def send_frames(self, frames: Sequence[bytes]) -> bool:
        """At the viewer's pace. Returns False once it has dropped one that is too slow."""
        self._sending = True
        for at in range(0, len(frames), _FRAMES_A_WRITE):
            if not self.writable.is_set():
                try:
                    await asyncio.wait_for(self.writable.wait(), _STALL)
                except TimeoutError:
                    self.transport.abort()
                    return False
            self.write_frames(frames[at : at + _FRAMES_A_WRITE])
        self._sending = False
        return True
