"""JSON messages of any live protocol, each recognised by its fields."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import from_json

from ...schemas.captions import Caption
from ...schemas.errors import InputError, explain
from . import deepgram, streamtext, whisper_live

MAX_MESSAGE_BYTES = 2**20


@contextmanager
def explained() -> Iterator[None]:
    """Turns a message's faults into an InputError."""
    try:
        yield
    except ValidationError as error:
        raise InputError(explain(error)) from None


def decoded(data: bytes) -> str:
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start + 1} is not UTF-8; send text, in that encoding") from None


def parse(debate: str, text: str) -> list[Caption]:
    """Raises InputError."""
    try:
        message = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"broken JSON: {error}") from None
    return translate(debate, message)


def translate(debate: str, message: object) -> list[Caption]:
    """Raises InputError."""
    if not isinstance(message, dict):
        raise InputError('a message must be an object, such as {"text": "Good evening."}')
    with explained():
        for protocol in (deepgram, whisper_live, streamtext):
            if protocol.recognises(message):
                return list(protocol.captions(debate, message))
        return [_own(debate, message)]


def unsent(captions: list[Caption], before: list[Caption]) -> list[Caption]:
    """Less those that the message before also held. The assembler would drop them, but Kafka would keep them."""
    sent = {caption for caption in before if caption.id is not None and caption.final}
    return [caption for caption in captions if caption not in sent]


def _own(debate: str, message: Mapping[str, object]) -> Caption:
    if message.keys().isdisjoint(("text", "words", "close")):
        raise InputError('not a caption, nor a message from Deepgram, WhisperLive or StreamText: it has no "text"')
    if message.get("debate", debate) != debate:
        raise InputError(f'its "debate" is not {debate}, to which it was sent; leave that field out')
    return Caption.model_validate({**message, "debate": debate})
