"""Takes up each debate's annotators' habits, so that the model does not learn them as facts about its topics.

In ElecDeb60to20, claims are between a third and three quarters of the argued words, depending on who marked the debate.
"""

from collections.abc import Sequence

import torch

from ...analysis.corpus import LabelledTurn

# Adam moves every weight at about one pace, and these have much further to go than the adapter's.
_PACE = 20


class Habits(torch.nn.Module):
    """An offset to the argument logits for each debate. Their mean is zero, and the finished model has none."""

    def __init__(self, turns: Sequence[LabelledTurn], labels: int) -> None:
        super().__init__()
        debates = dict.fromkeys(turn.debate for turn in turns if turn.arguments_complete)
        self._rows = {debate: row for row, debate in enumerate(debates)}
        self._offsets = torch.nn.Parameter(torch.zeros(max(len(debates), 1), labels))

    def forward(self, debates: Sequence[str | int | None]) -> torch.Tensor:
        """A turn that no annotator marked, as a teacher's, has no offset."""
        centred = torch.nn.functional.pad(self._offsets - self._offsets.mean(0), (0, 0, 0, 1))
        return _PACE * centred[[self._rows.get(debate, -1) for debate in debates], None]
