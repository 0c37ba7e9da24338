"""A debate's actions in Kafka's order. That order alone decides which count, so every reader agrees."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...schemas.actions import Action, Authored, Correction, Queued, Reword, Swap, Undo
from ...schemas.speech import MAX_TURN_CHARACTERS
from .moving import unchanged

CHANGED = "those words have been changed since you began. Read them as they now stand, and make your change again"


class Log:
    def __init__(self) -> None:
        self.accepted: dict[str, Action] = {}
        self.refused: dict[str, str] = {}
        self.undone: set[str] = set()
        self.corrections: dict[int, list[Correction]] = defaultdict(list)
        self.items: dict[str, list[Queued]] = defaultdict(list)
        # Of each turn whose words have been changed.
        self.texts: dict[int, str] = {}
        self.replaced_by: str | None = None
        self.came_from: str | None = None

    def add(self, action: Action) -> Action | None:
        """Returns the action that now counts, or has ceased to. None if nothing has changed."""
        if action.id in self.accepted or action.id in self.refused:
            return None
        if reason := self.refusal(action):
            self.refused[action.id] = reason
            return None
        self.accepted[action.id] = action
        if isinstance(action, Swap):
            self.replaced_by, self.came_from = action.to, action.source or self.came_from
        elif isinstance(action, Queued):
            self.items[action.item or action.id].append(action)
        elif isinstance(action, Undo):
            self.undone ^= {action.target}
            if isinstance(action := self.accepted[action.target], Reword):
                self.texts[action.place.turn] = self._replayed(action.place.turn, self.undone) or ""
        elif isinstance(action, Correction):
            if isinstance(action, Reword):
                self.texts[action.place.turn] = self._reworded(action) or ""
            self.corrections[action.place.turn].append(action)
        return action

    def refusal(self, action: Action) -> str | None:
        if self.replaced_by and not isinstance(action, Swap):
            return f"the desk's work has moved to {self.replaced_by}: go on there"
        if isinstance(action, Undo):
            return self._undo_refusal(action)
        if not isinstance(action, Reword):
            return None
        if (text := self._reworded(action)) is None:
            return CHANGED
        if not text.strip() or len(text) > MAX_TURN_CHARACTERS:
            return f"a turn must keep some words, and at most {MAX_TURN_CHARACTERS:,} characters"
        return None

    def standing[A: Authored](self, kind: type[A], among: Iterable[Authored] | None = None) -> Iterator[A]:
        """In order, those of that kind that have not been undone."""
        actions = self.accepted.values() if among is None else among
        return (action for action in actions if isinstance(action, kind) and action.id not in self.undone)

    def _undo_refusal(self, undo: Undo) -> str | None:
        target = self.accepted.get(undo.target)
        if target is None or isinstance(target, Undo | Swap):
            return f"there is no action {undo.target} to {undo.kind}"
        if (undo.target in self.undone) == (undo.kind == "undo"):
            return "that has been undone already" if undo.kind == "undo" else "that has not been undone"
        if isinstance(target, Reword) and not self._replayed(target.place.turn, self.undone ^ {target.id}):
            return "those words have been changed again since: undo that change first"
        return None

    def _reworded(self, edit: Reword) -> str | None:
        return _spliced(self.texts.get(edit.place.turn, edit.place.seen), edit)

    def _replayed(self, turn: int, without: set[str]) -> str | None:
        edits = [action for action in self.corrections[turn] if isinstance(action, Reword)]
        text: str | None = edits[0].place.seen  # the first edit can only have been made to the turn as it was spoken
        for edit in edits:
            text = text if text is None or edit.id in without else _spliced(text, edit)
        return text


def _spliced(text: str, edit: Reword) -> str | None:
    stretch = unchanged(edit.place, text)
    return None if stretch is None else text[: stretch[0]] + edit.text + text[stretch[1] :]
