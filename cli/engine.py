"""The options that choose an engine, shared by every command that tags."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import get_args

from ..gguf.shipped import DEFAULT_ENGINE, SHIPPED, Engine
from ..gguf.tagger import Decoding, Tagger
from ..schemas.encoding import text_of
from ..schemas.errors import InputError
from .folders import cache_folder
from .terminal import say


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("engine")
    group.add_argument("--engine", choices=list(SHIPPED), help=f"default: {DEFAULT_ENGINE}, or that of --model")
    group.add_argument("--model", type=Path, metavar="GGUF", help="a model file of your own")
    group.add_argument("--prompt", type=Path, metavar="FILE", help="jaet: the model's prompt, with {} for the turn")
    group.add_argument(
        "--decoding",
        choices=get_args(Decoding),
        help="jaet: constrained (default); the same without drafts; or free, as in the paper",
    )
    group.add_argument("--threads", type=positive, metavar="N", help="default: one a physical core")


def engine_arguments(options: argparse.Namespace) -> list[str]:
    """The same choice, as arguments for a worker."""
    names = ("engine", "model", "prompt", "decoding", "threads")
    return [f"--{name}={getattr(options, name)}" for name in names if getattr(options, name)]


def shipped_file(engine: Engine) -> Path:
    from ..gguf.files import model_file

    return model_file(SHIPPED[engine], cache_folder(), say)


@contextmanager
def open_tagger(options: argparse.Namespace) -> Iterator[Tagger]:
    from ..gguf.engines import open_engine

    engine = options.engine
    if options.prompt or options.decoding:
        if engine == "one-pass":
            raise InputError("--prompt and --decoding are for the jaet engine, not one-pass")
        engine = "jaet"
    prompt = options.prompt and (text_of(options.prompt.read_bytes()) or "")
    path = options.model or shipped_file(engine or DEFAULT_ENGINE)
    decoding: Decoding = options.decoding or "constrained"
    with closing(open_engine(path, engine=engine, prompt=prompt, decoding=decoding, threads=options.threads)) as tagger:
        yield tagger
