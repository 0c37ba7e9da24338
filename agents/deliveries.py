"""An input message, and the dead letter that it becomes if it cannot be used."""

from dataclasses import dataclass
from typing import TypeVar

from pydantic import ValidationError

from ..schemas.errors import explain
from ..schemas.messages import DeadLetter, Message
from ..stream.broker.store import Store
from ..stream.broker.topics import DEAD_LETTERS, MAX_INPUT_BYTES

M = TypeVar("M", bound=Message)

_EXCERPT_BYTES = 4096


@dataclass(frozen=True)
class Delivery:
    topic: str
    partition: int
    offset: int
    # When the broker received it, in seconds.
    time: float
    key: bytes
    value: bytes

    @property
    def place(self) -> str:
        return f"{self.topic}:{self.partition}:{self.offset}"


async def reject(store: Store, delivery: Delivery, reason: str) -> None:
    letter = DeadLetter(
        reason=reason,
        topic=delivery.topic,
        partition=delivery.partition,
        offset=delivery.offset,
        size=len(delivery.value),
        excerpt=delivery.value[:_EXCERPT_BYTES].decode(errors="backslashreplace"),
    )
    await store.publish(DEAD_LETTERS, letter, key=delivery.place)


async def unpack(store: Store, delivery: Delivery, kind: type[M], limit: int = MAX_INPUT_BYTES) -> M | None:
    """The message, or None once it is in the dead letters."""
    try:
        if len(delivery.value) <= limit:
            return kind.model_validate_json(delivery.value.decode("utf-8-sig"))
        reason = f"too large: {len(delivery.value)} bytes, and the limit is {limit}"
    except UnicodeDecodeError as error:
        reason = f"not UTF-8: {error.reason} at byte {error.start}"
    except ValidationError as error:
        reason = f"not a valid {kind.__name__} message: {explain(error)}"
    await reject(store, delivery, reason)
    return None
