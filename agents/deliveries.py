"""An input message, and the dead letter that it becomes if it cannot be used."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from pydantic import ValidationError

from ..schemas.errors import InputError, explain
from ..schemas.messages import DeadLetter, DebateMessage, Message
from ..stream.broker.store import Store
from ..stream.broker.topics import DEAD_LETTERS, MAX_INPUT_BYTES, debate_in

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


# Takes a batch, which is empty after a quiet moment, and returns once its results are in Kafka.
# It returns the deliveries, from any batch so far, that must come again if the worker dies now.
Agent = Callable[[list[Delivery]], Awaitable[Collection[Delivery]]]


async def reject(store: Store, delivery: Delivery, reason: str) -> None:
    if (debate := debate_in(delivery.key)) in store.deleted:
        return
    letter = DeadLetter(
        reason=reason,
        topic=delivery.topic,
        partition=delivery.partition,
        offset=delivery.offset,
        size=len(delivery.value),
        excerpt=delivery.value[:_EXCERPT_BYTES].decode(errors="backslashreplace"),
        debate=debate[:128],
    )
    await store.publish(DEAD_LETTERS, letter, key=delivery.place)


def decoded[M: Message](value: bytes, kind: type[M], limit: int = MAX_INPUT_BYTES) -> M:
    if len(value) > limit:
        raise InputError(f"too large: {len(value)} bytes, and the limit is {limit}")
    try:
        return kind.model_validate_json(value.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError(f"not UTF-8: {error.reason} at byte {error.start}") from error
    except ValidationError as error:
        raise InputError(f"not a valid {kind.__name__} message: {explain(error)}") from error


async def unpack[M: Message](store: Store, delivery: Delivery, kind: type[M], limit: int = MAX_INPUT_BYTES) -> M | None:
    """The message, or None once it is in the dead letters."""
    try:
        return decoded(delivery.value, kind, limit)
    except InputError as error:
        await reject(store, delivery, str(error))
        return None


async def sent_home(store: Store, delivery: Delivery, message: DebateMessage) -> bool:
    """Sends a message on to its debate's partition if it is not there, and says whether it did.

    One worker must see a whole debate, but a producer may give no key, or hash keys in another way.
    """
    home = store.home(delivery.topic, message.debate)
    if delivery.key == message.debate.encode() and delivery.partition == home.partition:
        return False
    await store.publish(delivery.topic, message)
    return True
