"""The errors that a user can act on. Each message says what was wrong, where, and what to do."""

from pydantic import ValidationError


class HustingsError(Exception):
    """Shown as one line, with no traceback."""


class InputError(HustingsError):
    """A file, message or option that cannot be used."""


class Conflict(InputError):
    """Input that would be good, but for what is already there."""


class NoSuchDebate(InputError):
    """One that never was, or that has been deleted."""


class ModelError(HustingsError):
    """A model that cannot be fetched, loaded or run."""


class BrokerError(HustingsError):
    """A Kafka broker that cannot be started or reached."""


class ServerError(HustingsError):
    """A `serve` that cannot be started or reached."""


def explain(error: ValidationError) -> str:
    """The first few faults in a message, on one line, without quoting its content."""
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]])) for fault in faults)
