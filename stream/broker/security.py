"""How to reach a Kafka cluster: its servers from its address, and its secrets from the environment."""

import os
import re
import ssl
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ...schemas.errors import InputError

_MECHANISMS = ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")
_PLAIN, _TLS = "kafka://", "kafka+tls://"


@dataclass(frozen=True)
class Security:
    servers: list[str]
    tls: ssl.SSLContext | None
    user: str | None
    password: str | None = field(repr=False)
    mechanism: str

    def client_options(self) -> dict[str, Any]:
        """For any of aiokafka's clients."""
        return {
            "bootstrap_servers": self.servers,
            "security_protocol": ("SASL_" if self.user else "") + ("SSL" if self.tls else "PLAINTEXT"),
            "ssl_context": self.tls,
            "sasl_mechanism": self.mechanism,
            "sasl_plain_username": self.user,
            "sasl_plain_password": self.password,
        }


@cache
def security_of(url: str) -> Security:
    if "@" in url:  # not quoted, since it holds a password
        raise InputError("a broker's address holds no user: set HUSTINGS_KAFKA_USER and HUSTINGS_KAFKA_PASSWORD")
    servers = re.split("[,;]", url.removeprefix(_PLAIN).removeprefix(_TLS).rstrip("/"))
    if not all(re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}", server) for server in servers):
        raise InputError(f"a broker is written {_PLAIN}HOST:PORT or {_TLS}HOST:PORT, not {url}")
    user, password, mechanism = _setting("USER"), _setting("PASSWORD"), (_setting("MECHANISM") or "PLAIN").upper()
    if bool(user) != bool(password):
        raise InputError("set both HUSTINGS_KAFKA_USER and HUSTINGS_KAFKA_PASSWORD, or neither")
    if mechanism not in _MECHANISMS:
        raise InputError(f"HUSTINGS_KAFKA_MECHANISM is one of {', '.join(_MECHANISMS)}")
    if user and mechanism == "PLAIN" and not url.startswith(_TLS):
        raise InputError(f"HUSTINGS_KAFKA_PASSWORD would travel in the clear: use a {_TLS} broker, or SCRAM")
    return Security(servers, _tls() if url.startswith(_TLS) else None, user, password, mechanism)


def _setting(name: str) -> str | None:
    return os.environ.get(f"HUSTINGS_KAFKA_{name}") or None


def _tls() -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=_setting("CA"))
        if certificate := _setting("CERT"):
            context.load_cert_chain(certificate, _setting("KEY"))
    except OSError as error:
        raise InputError(f"HUSTINGS_KAFKA_CA, _CERT or _KEY does not name a usable PEM file: {error}") from error
    return context
