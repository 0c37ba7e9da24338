from pathlib import Path

import pytest

from hustings.schemas.errors import InputError
from hustings.stream.readers.decoding import decode
from hustings.stream.readers.transcript import read


@pytest.fixture(scope="session")
def samples():
    """One invented exchange in every format."""
    return Path(__file__).parent / "formats"


@pytest.fixture(scope="session")
def turns():
    """The turns in some text or bytes."""

    def turns_in(content, input_format=None, renames=None):
        data = content.encode() if isinstance(content, str) else content
        (transcript,) = read([decode("input", data)], input_format, renames)
        return transcript.turns

    return turns_in


@pytest.fixture(scope="session")
def said(turns):
    return lambda content, **options: [(turn.speaker, turn.text) for turn in turns(content, **options)]


@pytest.fixture(scope="session")
def fault(turns):
    """The message with which some content is refused."""

    def message(content, **options):
        with pytest.raises(InputError) as refusal:
            turns(content, **options)
        return str(refusal.value)

    return message
