"""Whole debates through an engine, with no broker."""

from collections.abc import Iterator, Mapping, Sequence

from ..gguf.tagger import Tagger
from ..schemas.messages import TaggedTurn
from ..schemas.speech import Speech


def tagged(tagger: Tagger, debates: Mapping[str, Sequence[Speech]]) -> Iterator[TaggedTurn]:
    numbered = [(debate, number, turn) for debate, turns in debates.items() for number, turn in enumerate(turns)]
    for (debate, number, turn), found in zip(numbered, tagger.tag([turn for *_, turn in numbered]), strict=True):
        # Unchecked: Kafka's limits on a turn do not apply here.
        yield TaggedTurn.model_construct(**dict(turn) | dict(found), debate=debate, turn=number, model=tagger.name)
