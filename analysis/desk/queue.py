"""The queue: what people have done with each sentence, and what is suggested."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...schemas.actions import Assign, Authored, ClearOverlay, Finish, Mark, Note, Queued
from ...schemas.brief import Check
from ...schemas.desk_events import ItemEvent, OnAir, Remark, Verdict
from ...schemas.notes import Sentence
from .moving import Stretch, overlap, placed
from .revising import Revision

_STATUSES = {"flag": "open", "dismiss": "dismissed", "done": "done"}


@dataclass(frozen=True)
class Suggestion:
    stretch: Stretch
    watched: tuple[str, ...]
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Reading:
    """A turn as it stands."""

    revision: Revision
    sentences: list[Sentence]
    suggestions: list[Suggestion]

    def whole(self, stretch: Stretch) -> Stretch | None:
        """The sentences that lie mostly in it, or else the one that holds most of it."""
        all_ = [(it.start, it.end) for it in self.sentences]
        inside = [it for it in all_ if 2 * overlap(it, stretch) > it[1] - it[0]]
        inside = inside or sorted(all_, key=lambda it: (-overlap(it, stretch), it[1] <= stretch[0]))[:1]
        return (inside[0][0], inside[-1][1]) if inside else None

    def stretch_of(self, actions: Sequence[Queued]) -> Stretch | None:
        stretch = actions[0].place and placed(actions[0].place, self.revision.turn.text)
        return self.whole(stretch) if stretch else None


def new_id(turn: int, text: str, stretch: Stretch) -> str:
    """The same for two people who flag one sentence at once."""
    return f"{turn}-{stretch[0]}-{zlib.crc32(text[slice(*stretch)].encode()):08x}"


def items(
    debate: str, reading: Reading | None, worked: dict[str, list[Queued]], named: Callable[[str], str]
) -> Iterator[ItemEvent]:
    """Those of one turn, or with no reading those that have none. `worked` has each item's actions."""
    stretches = {item: reading and reading.stretch_of(actions) for item, actions in worked.items()}
    suggestions = reading.suggestions if reading else []
    for it in suggestions:
        if reading and not any(stretch and overlap(stretch, it.stretch) for stretch in stretches.values()):
            stretches[new_id(reading.revision.turn.turn, reading.revision.turn.text, it.stretch)] = it.stretch
    for item, stretch in stretches.items():
        actions = worked.get(item, [])
        fields: dict[str, object] = {"debate": debate, "id": f"{debate}/item/{item}", "item": item}
        if reading and stretch:
            turn, (start, end) = reading.revision.turn, stretch
            own = [it for it in suggestions if overlap(it.stretch, stretch)]
            fields |= {"turn": turn.turn, "start": start, "end": end, "text": turn.text[start:end]}
            fields |= {"speaker": named(reading.revision.speaker_at(start)), "time": turn.spoken_at(start)}
            fields["watched"] = tuple(dict.fromkeys(entry for it in own for entry in it.watched))
            fields["checks"] = tuple(dict.fromkeys(check for it in own for check in it.checks))
        else:
            fields |= {"text": actions[-1].quote, "speaker": named(actions[-1].speaker), "time": actions[-1].time}
        yield ItemEvent.model_validate(fields | _state(actions))


def _state(actions: Sequence[Queued]) -> dict[str, object]:
    state: dict[str, object] = {"status": "open" if actions else "suggested"}
    flaggers, notes = [], []
    for action in actions:
        if isinstance(action, Mark | Finish) and action.kind in _STATUSES:
            state["status"] = _STATUSES[action.kind]
            state["verdict"] = Verdict.model_validate(dict(action)) if isinstance(action, Finish) else None
            flaggers += [action.author] * (action.kind == "flag")
        elif isinstance(action, Assign):
            state["assignee"] = action.assignee
        elif isinstance(action, Note):
            notes.append(Remark.model_validate(dict(action)))
    return state | {"flagged_by": tuple(dict.fromkeys(flaggers)), "notes": notes}


def on_air(actions: Iterable[Authored]) -> OnAir | None:
    """The last approval, with the rating that its item had then. Nothing done later shows without another."""
    shown, ratings = None, dict[str | None, str]()
    for action in actions:
        if isinstance(action, ClearOverlay):
            shown = None
        elif isinstance(action, Finish):
            ratings[action.item] = action.rating
        elif isinstance(action, Mark) and action.kind != "air":
            ratings.pop(action.item, None)
        elif isinstance(action, Mark):
            rating = ratings.get(action.item, "")
            shown = OnAir(item=action.item or action.id, text=action.quote, speaker=action.speaker, rating=rating)
    return shown
