"""How the tagger's agents share its one engine."""

import asyncio
import time

# In seconds: too long for a final turn to wait for the engine, and how long provisional tags then give way.
_LATE, _RESPITE = 0.5, 2.0


class EngineLock(asyncio.Lock):
    """Held while the engine is in use."""

    _pressed_until = 0.0

    def began(self, arrived: float) -> None:
        """Told, when final tags are begun, when the oldest of their turns reached Kafka."""
        if time.time() - arrived > _LATE:
            self._pressed_until = time.time() + _RESPITE

    def pressed(self) -> bool:
        return time.time() < self._pressed_until
