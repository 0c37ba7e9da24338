"""The server's port, apart from the service so that its clients load no model library."""

DEFAULT_PORT = 8740


def port(text: str) -> int:
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)
