"""The experiments. Each gives tables, whose first row is the one that the others are compared with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...analysis.corpus import LabelledTurn
from ...gguf.files import model_file
from ...gguf.shipped import CHAT_MODELS, SHIPPED, Engine
from ...schemas.spans import LAYERS, Annotation
from .grouping import LONGEST_RUN, joined, parted, runs, with_spans
from .lab import Lab, Row
from .pipeline import second_stage
from .prompting import prompt
from .tables import by_decade, by_label, compared

_SHOTS = 3
_QUANTIZATIONS: dict[Engine, tuple[str, ...]] = {
    "one-pass": ("F16", "Q8_0", "Q4_K", "Q4_0"),
    "jaet": ("F16", "Q8_0", "Q4_0"),
}


def _shipped(lab: Lab) -> Iterator[str]:
    rows = [Row(engine, lab.test, [lab.tagged(lab.shipped(engine), lab.test)]) for engine in SHIPPED]
    yield from (compared("The shipped models", rows), by_label(rows), by_decade(rows))


def _prompts(lab: Lab) -> Iterator[str]:
    turns, untrained = lab.sample("jaet"), model_file(CHAT_MODELS["smollm2-135m"], lab.cache, lab.hardware.report)
    rows = [Row("Trained, free", turns, [lab.tagged(lab.shipped("jaet"), turns, decoding="free")])]
    for shots, decoding in ((0, "free"), (_SHOTS, "free"), (_SHOTS, "constrained")):
        prompts = (prompt(untrained, lab.train, shots, seed) for seed in range(lab.seeds if shots else 1))
        found = [lab.tagged(untrained, turns, prompt=each, decoding=decoding) for each in prompts]
        rows.append(Row(f"{shots} examples, {decoding}", turns, found))
    yield compared("Prompts in place of training", rows)


def _pipelines(lab: Lab) -> Iterator[str]:
    turns, seeds = lab.sample("jaet"), range(lab.seeds)

    def alone(layer: str, seed: int) -> list[Annotation]:
        found = lab.tagged(lab.small_model(layer, seed, written=(layer,)), turns)
        return [Annotation(**{layer: getattr(each, layer)}, repairs=each.repairs) for each in found]

    def piped(first: str, seed: int) -> list[Annotation]:
        marked = list(map(with_spans, turns, alone(first, seed), strict=True))
        model = lab.small_model(f"after-{first}", seed, given=(first,))
        return lab.kept(model, marked, first, partial(second_stage, model, first, marked, lab.hardware))

    rows = [Row("Joint", turns, [lab.tagged(lab.small_model("joint", seed), turns) for seed in seeds])]
    rows.append(Row("Arguments only", turns, [alone("arguments", seed) for seed in seeds], ("arguments",)))
    for first, second in (LAYERS, LAYERS[::-1]):
        rows.append(Row(f"{first.capitalize()}, then {second}", turns, [piped(first, seed) for seed in seeds]))
    yield compared("Small models: one layer, pipelines and joint tagging", rows)


def _in_runs(lab: Lab, model: Path, turns: Sequence[LabelledTurn], length: int) -> list[Annotation]:
    groups = runs(turns, length)
    found = lab.tagged(model, list(map(joined, groups)))
    return [share for run, whole in zip(groups, found, strict=True) for share in parted(run, whole)]


def _turns(lab: Lab) -> Iterator[str]:
    for engine in SHIPPED:
        turns, lengths = lab.sample(engine), (1, 2, LONGEST_RUN)
        rows = [Row(str(n), turns, [_in_runs(lab, lab.shipped(engine), turns, n)]) for n in lengths]
        yield compared(f"Turns in one input: {engine}, trained on one", rows)
    turns, together = lab.sample("jaet"), list(map(joined, runs(lab.train, LONGEST_RUN)))
    singly = [lab.tagged(lab.small_model("joint", seed), turns) for seed in range(lab.seeds)]
    in_runs = [_in_runs(lab, lab.small_model("runs", seed, together), turns, LONGEST_RUN) for seed in range(lab.seeds)]
    rows = [Row("1", turns, singly), Row(str(LONGEST_RUN), turns, in_runs)]
    yield compared("Turns in one input: small models, trained on as many", rows)


def _decoding(lab: Lab) -> Iterator[str]:
    turns, model = lab.sample("jaet"), lab.shipped("jaet")
    free = Row("Free", turns, [lab.tagged(model, turns, decoding="free")])
    yield compared("Decoding", [Row("Constrained", turns, [lab.tagged(model, turns)]), free])


def _quantizations(lab: Lab) -> Iterator[str]:
    for engine, kinds in _QUANTIZATIONS.items():
        files = (model_file(replace(SHIPPED[engine], quantization=kind), lab.folder) for kind in kinds)
        turns = lab.sample(engine)
        rows = [Row(kind, turns, [lab.tagged(file, turns)]) for kind, file in zip(kinds, files, strict=True)]
        yield compared(f"Quantizations: {engine}", rows)


TRIALS: dict[str, Callable[[Lab], Iterator[str]]] = {
    "shipped": _shipped,
    "prompts": _prompts,
    "pipelines": _pipelines,
    "turns": _turns,
    "decoding": _decoding,
    "quantizations": _quantizations,
}
