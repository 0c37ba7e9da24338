"""The options that set up the resolution pipeline, shared by every command that runs it."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from ..analysis.resolutions.settings import LEARNED, PAPER, Settings
from ..schemas.resolutions import Tag
from .engine import positive
from .folders import cache_folder
from .terminal import say

if TYPE_CHECKING:
    from ..analysis.resolutions.pipeline import Pipeline


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    return 0 if int(text) == 0 else positive(text)


_FLAG = {"action": argparse.BooleanOptionalAction}
_SETTINGS: dict[str, tuple[dict[str, Any], str]] = {
    "types": ({"choices": ["structure", "rule"]}, "type paragraphs by the whole document, or each by rule"),
    "prototypes": ({"choices": ["full", "code"]}, "a tag is 'dimension | category | code', or its code alone"),
    "retrieved": ({"type": positive, "metavar": "N"}, "tags in a paragraph's closed set"),
    "examples": ({"type": count, "metavar": "N"}, "examples retrieved from --examples-from"),
    "example_similarity": ({"type": share, "metavar": "X"}, "an example's least cosine"),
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
    "reasoning": ({"type": count, "metavar": "N"}, "llm: tokens of reasoning before an answer"),
    "retries": ({"type": count, "metavar": "N"}, "llm: new attempts after JSON that cannot be repaired"),
}


def add_pipeline_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("resolution pipeline")
    group.add_argument("--paper", action="store_true", help="start from LLM-Instruct's settings, as llm does")
    for name, (kind, summary) in _SETTINGS.items():
        ours, papers = getattr(LEARNED, name), getattr(PAPER, name)
        default = ours if ours == papers else f"{ours}; paper: {papers}"
        group.add_argument(f"--{name.replace('_', '-')}", help=f"{summary} (default: {default})", **kind)


def chosen_settings(options: argparse.Namespace) -> Settings:
    given = {field.name: getattr(options, field.name) for field in fields(Settings)}
    start = PAPER if options.paper else LEARNED
    return replace(start, **{name: value for name, value in given.items() if value is not None})


@contextmanager
def open_pipeline(options: argparse.Namespace, inventory: Sequence[Tag]) -> Iterator["Pipeline"]:
    """Takes `--threads` from the command's own options, if it has one."""
    from ..analysis.resolutions.pipeline import Pipeline
    from ..gguf.embedding import open_embedder

    with ExitStack() as stack:
        embedder = stack.enter_context(open_embedder(cache_folder(), say, getattr(options, "threads", None)))
        yield Pipeline(embedder, inventory, chosen_settings(options))
