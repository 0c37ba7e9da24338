"""The options that set up the resolution pipeline, shared by every command that runs it."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..analysis.resolutions.settings import LEARNED, PAPER, Settings
from ..gguf.shipped import CHAT_MODELS
from ..schemas.errors import InputError
from ..schemas.resolutions import Tag
from .folders import cache_folder
from .hardware import add_hardware_options, chosen_hardware, positive
from .terminal import say

if TYPE_CHECKING:
    from ..analysis.resolutions.pipeline import Pipeline


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    return 0 if int(text) == 0 else positive(text)


_DEFAULT_LLM = "smollm2-360m"
_FLAG = {"action": argparse.BooleanOptionalAction}
_SETTINGS: dict[str, tuple[dict[str, Any], str]] = {
    "types": ({"choices": ["structure", "rule"]}, "type paragraphs by the whole document, or each by rule"),
    "prototypes": ({"choices": ["full", "code"]}, "a tag is 'dimension | category | code', or its code alone"),
    "retrieved": ({"type": positive, "metavar": "N"}, "tags in a paragraph's closed set"),
    "examples": ({"type": count, "metavar": "N"}, "examples retrieved from --examples-from"),
    "example_similarity": ({"type": share, "metavar": "X"}, "an example's least cosine"),
    "trained": (_FLAG, "learned: use the trained models for the education tags, and not prototypes alone"),
    "closed_set": (_FLAG, "refuse tags that were not retrieved"),
    "tag_threshold": ({"type": share, "metavar": "X"}, "a tag's least confidence"),
    "most_tags": ({"type": positive, "metavar": "N"}, "most tags a paragraph"),
    "most_per_dimension": ({"type": positive, "metavar": "N"}, "most tags from one dimension"),
    "debate": (_FLAG, "llm: debate uncertain paragraphs"),
    "debate_margin": ({"type": share, "metavar": "X"}, "llm: debate where the two best tags are closer than this"),
    "window": ({"type": count, "metavar": "N"}, "paragraphs just before, as candidates for a relation"),
    "similar": ({"type": count, "metavar": "N"}, "most similar earlier paragraphs, as candidates"),
    "link_threshold": ({"type": share, "metavar": "X"}, "a relation's least confidence"),
    "most_links": ({"type": positive, "metavar": "N"}, "most relations from one paragraph"),
    "constrained": (_FLAG, "llm: constrain decoding; without, its JSON is repaired or asked for again"),
    "reasoning": ({"type": count, "metavar": "N"}, "llm: tokens of reasoning before an answer"),
    "retries": ({"type": count, "metavar": "N"}, "llm: new attempts after JSON that cannot be repaired"),
}


def add_pipeline_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("resolution pipeline")
    group.add_argument("--chooser", choices=["learned", "llm"], help="default: learned, or llm if --llm is given")
    group.add_argument(
        "--llm",
        action="append",
        metavar="MODEL",
        help=f"an instruction-tuned GGUF, or {' or '.join(CHAT_MODELS)} (default: {_DEFAULT_LLM}); "
        "up to three times, for the agents of a debate",
    )
    group.add_argument("--examples-from", type=Path, metavar="DIR", help="labelled resolutions, in the task's JSON")
    group.add_argument("--paper", action="store_true", help="start from LLM-Instruct's settings, as llm does")
    for name, (kind, summary) in _SETTINGS.items():
        ours, papers = getattr(LEARNED, name), getattr(PAPER, name)
        default = ours if ours == papers else f"{ours}; paper: {papers}"
        group.add_argument(f"--{name.replace('_', '-')}", help=f"{summary} (default: {default})", **kind)
    add_hardware_options(parser)


def chosen_settings(options: argparse.Namespace) -> Settings:
    given = {field.name: getattr(options, field.name) for field in fields(Settings)}
    start = PAPER if options.paper or chosen_llms(options) else LEARNED
    return replace(start, **{name: value for name, value in given.items() if value is not None})


def chosen_llms(options: argparse.Namespace) -> list[str]:
    names: list[str] = options.llm or [_DEFAULT_LLM] * (options.chooser == "llm")
    if names and options.chooser == "learned":
        raise InputError("--llm is for the llm chooser, not the learned one")
    if len(names) > 3:
        raise InputError(f"a debate has three agents, but --llm is given {len(names)} times")
    return names


@contextmanager
def open_pipeline(options: argparse.Namespace, inventory: Sequence[Tag]) -> Iterator[Pipeline]:
    from ..analysis.resolutions.labelled import examples_in, read_labelled
    from ..analysis.resolutions.llm import Llm
    from ..analysis.resolutions.pipeline import Pipeline
    from ..gguf.choice import open_respondent
    from ..gguf.embedding import open_embedder
    from ..gguf.files import model_file

    names, hardware = chosen_llms(options), chosen_hardware(options)
    examples = examples_in(read_labelled(options.examples_from), inventory) if options.examples_from else []
    with ExitStack() as stack:
        models = {}
        for name in dict.fromkeys(names):
            published = CHAT_MODELS.get(name.lower())
            path = model_file(published, cache_folder(), say) if published else Path(name)
            models[name] = stack.enter_context(open_respondent(path, hardware))
        chooser = Llm([models[name] for name in names]) if names else None
        embedder = stack.enter_context(open_embedder(cache_folder(), hardware))
        yield Pipeline(embedder, inventory, chosen_settings(options), chooser, examples)
