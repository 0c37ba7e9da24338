"""The topics, and how each keeps its records."""

import secrets

TURNS = "hustings.turns"
CAPTIONS = "hustings.captions"
RESOLUTIONS = "hustings.resolutions"
ACTIONS = "hustings.actions"
EVENTS = "hustings.events"
ANALYSIS = "hustings.analysis"
INTERIM = "hustings.interim"
DEBATES = "hustings.debates"
DEAD_LETTERS = "hustings.dead-letters"

PARTITIONS = 8
# An input past this goes to the dead letters. A turn of the greatest length fits, with a time for every word.
MAX_INPUT_BYTES = 4 * 2**20
# Room for such a turn with all its spans, and for an oversized input to arrive and be told why it is refused.
MAX_RECORD_BYTES = 32 * 2**20

# The broker's clock stamps every record: the assembler tells silence by it, and producers' clocks differ.
_ALL = {"max.message.bytes": str(MAX_RECORD_BYTES), "message.timestamp.type": "LogAppendTime"}
_KEPT = _ALL | {"cleanup.policy": "delete", "retention.ms": "-1"}
_COMPACTED = _ALL | {"cleanup.policy": "compact"}
_SHORT_LIVED = _ALL | {"cleanup.policy": "delete", "retention.ms": "600000", "segment.ms": "600000"}

SETTINGS = {
    TURNS: _KEPT,
    CAPTIONS: _KEPT,
    RESOLUTIONS: _KEPT,
    ACTIONS: _COMPACTED,
    EVENTS: _COMPACTED,
    ANALYSIS: _COMPACTED,
    INTERIM: _SHORT_LIVED,
    DEBATES: _COMPACTED,
    DEAD_LETTERS: _COMPACTED,
}
# What producers write to. Its key is the debate's id, so compaction cannot be used there.
INPUTS = (TURNS, CAPTIONS, RESOLUTIONS)
# What each worker that always runs has to get through.
READ_BY = {
    "assembler": (CAPTIONS,),
    "tagger": (TURNS, ACTIONS),
    "analysis": (EVENTS,),
    "notes": (EVENTS,),
    "linker": (RESOLUTIONS, ANALYSIS),
}

# In INTERIM, the key `DEBATE/tags` marks provisional tags; the open turns' text has the plain key.
TAGS_KEY = "/tags"


def unique_key(debate: str, *parts: object) -> str:
    """Compaction keeps a key's last record, and a result's first is the one that counts: no key is used twice."""
    return "/".join([debate, *map(str, parts), secrets.token_hex(4)])


def debate_in(key: bytes | None) -> str:
    return (key or b"").partition(b"/")[0].decode(errors="replace")


def group_of(role: str) -> str:
    """The consumer group of one kind of worker."""
    return f"hustings-{role}"
