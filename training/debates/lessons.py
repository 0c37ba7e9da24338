"""The turns that a run learns from: the user's, our passages, and a teacher's arguments."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from ...analysis.corpus import LabelledTurn, read_corpus, write_corpus
from ...gguf.engines import open_engine
from ...gguf.hardware import Hardware
from .recipe import Recipe
from .sources import read_labelled

_PASSAGES = Path(__file__).with_name("passages.txt")
# Of the user's words. The passages teach entities beyond US elections, and have no arguments.
_PASSAGE_SHARE = 0.09


def lessons(
    recipe: Recipe, turns: Sequence[LabelledTurn], folder: Path, report: Callable[[str], None]
) -> list[LabelledTurn]:
    """For less than one epoch, only that share of them: a teacher need not tag the rest."""
    chosen = [*turns, *(_passages(turns) if recipe.varied else ())]
    if recipe.model.engine == "jaet" and not recipe.teacher:
        # An answer has both layers, so a turn whose arguments are only partly marked would teach it to skip them.
        chosen = [turn for turn in chosen if turn.arguments_complete]
    if recipe.epochs < 1:
        chosen = Random(recipe.seed).sample(chosen, max(round(recipe.epochs * len(chosen)), 1))
    if not recipe.teacher:
        return chosen
    if not (taught := folder / "taught.jsonl").exists():
        report(f"{recipe.teacher.stem} is marking the arguments of {len(chosen):,} turns")
        with open_engine(recipe.teacher, hardware=Hardware(report=report)) as teacher:
            pairs = zip(chosen, teacher.tag(chosen), strict=True)
            marked = [
                turn.model_copy(update={"arguments": found.arguments, "arguments_complete": True, "debate": ""})
                for turn, found in pairs
            ]
        write_corpus(taught, marked)
    return read_corpus(taught)


def _passages(turns: Sequence[LabelledTurn]) -> list[LabelledTurn]:
    passages = read_labelled(_PASSAGES, {})
    theirs, ours = (sum(len(turn.text.split()) for turn in side) for side in (turns, passages))
    return passages * round(_PASSAGE_SHARE * theirs / ours)
