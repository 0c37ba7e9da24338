"""The training loop. A run that is stopped goes on from its checkpoint, to the same weights."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from ...analysis.corpus import LabelledTurn
from .augmenting import Augmenter
from .learner import DEVICE, Example, Learner
from .recipe import Recipe

_CHECKPOINT_SECONDS = 60


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    loss: float


def fit(
    learner: Learner, recipe: Recipe, turns: Sequence[LabelledTurn], checkpoint: Path, told: Callable[[Progress], None]
) -> None:
    """Leaves the learner with its final weights."""
    steps = list(_steps(learner, recipe, turns))
    weights = [weight for weight in learner.model.parameters() if weight.requires_grad]
    average = [weight.detach().clone() for weight in weights]
    optimizer = torch.optim.AdamW(weights, recipe.rate, weight_decay=recipe.weight_decay, fused=True)
    done, saved = 0, time.monotonic()
    if checkpoint.exists():
        state = torch.load(checkpoint, DEVICE)
        done, average = state["done"], state["average"]
        optimizer.load_state_dict(state["optimizer"])
        _assign(weights, state["weights"])
    unaveraged = min(round((1 - recipe.averaged) * len(steps)), len(steps) - 1)
    learner.model.train()
    for number, batch in enumerate(steps[done:], done + 1):
        torch.manual_seed(hash((recipe.seed, number)))
        optimizer.param_groups[0]["lr"] = recipe.rate * _schedule(number, len(steps), recipe)
        parts, loss = [[example] for example in batch] if recipe.by_turn else [batch], 0.0
        for part in parts:
            (share := learner.loss(part) / len(parts)).backward()  # type: ignore[no-untyped-call]
            loss += share.item()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        optimizer.zero_grad()
        for mean, weight in zip(average, weights, strict=True):
            mean.lerp_(weight.detach(), 1 / max(number - unaveraged, 1))
        if number == len(steps) or time.monotonic() - saved > _CHECKPOINT_SECONDS:
            state = {"done": number, "weights": weights, "average": average, "optimizer": optimizer.state_dict()}
            torch.save(state, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
            saved = time.monotonic()
        told(Progress(number, len(steps), loss))
    _assign(weights, average)
    learner.model.eval()


def _assign(weights: Sequence[torch.Tensor], values: Sequence[torch.Tensor]) -> None:
    for weight, value in zip(weights, values, strict=True):
        weight.data.copy_(value)


def _schedule(number: int, steps: int, recipe: Recipe) -> float:
    """Up, then down in a line. Weights that are averaged need not come to rest, so their rate ends higher."""
    warm_up = min(recipe.warm_up, max(steps // 4, 1))
    return min(number / warm_up, 1 - (1 - recipe.averaged) * (number - warm_up) / (steps + 1 - warm_up))


def _steps(learner: Learner, recipe: Recipe, turns: Sequence[LabelledTurn]) -> Iterator[list[Example]]:
    """For less than one epoch, `turns` are that share already."""
    random, augment, epochs = Random(recipe.seed), Augmenter(turns), max(recipe.epochs, 1)
    for epoch in range(math.ceil(epochs)):
        seen = (augment(turn, random) if recipe.varied else turn for turn in turns)
        examples = [example for turn in seen for example in learner.examples(turn, random)]
        if recipe.by_turn:
            random.shuffle(examples)
            batches = [examples[at : at + recipe.batch] for at in range(0, len(examples), recipe.batch)]
        else:
            batches = _batches(examples, recipe.batch, random)
        yield from batches[: max(round(len(batches) * (epochs - epoch)), 1)]


def _batches(examples: Sequence[Example], budget: int, random: Random) -> list[list[Example]]:
    """Examples of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    longest = 0
    for example in sorted(examples, key=lambda example: len(example.tokens) * random.uniform(0.97, 1.03)):
        longest = max(longest, len(example.tokens))
        if batches[-1] and (len(batches[-1]) + 1) * longest > budget:
            batches.append([])
            longest = len(example.tokens)
        batches[-1].append(example)
    random.shuffle(batches)
    return batches
