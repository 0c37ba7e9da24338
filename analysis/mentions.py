"""Who mentions which entities, in which claims and premises."""

from collections import defaultdict

from ..schemas.messages import Analysis, Mention, Statement, TaggedTurn
from ..schemas.spans import Span


def analyse(turn: TaggedTurn) -> Analysis:
    held: dict[Span | None, list[Mention]] = defaultdict(list)
    for entity, argument in zip(turn.entities, turn.holders(), strict=True):
        held[argument].append(Mention(**dict(entity), text=turn.text[entity.start : entity.end]))

    def statements(label: str) -> tuple[Statement, ...]:
        return tuple(
            Statement(**dict(argument), text=turn.text[argument.start : argument.end], mentions=tuple(held[argument]))
            for argument in turn.arguments
            if argument.label == label
        )

    return Analysis(
        debate=turn.debate,
        turn=turn.turn,
        speaker=turn.speaker,
        claims=statements("claim"),
        premises=statements("premise"),
        other_mentions=tuple(held[None]),
    )
