"""The options that choose an engine, shared by every command that tags."""

import argparse
from contextlib import AbstractContextManager
from pathlib import Path
from typing import get_args

from ..gguf.hardware import Hardware
from ..gguf.shipped import DEFAULT_ENGINE, SHIPPED, Engine
from ..gguf.tagger import Decoding, Tagger
from ..schemas.encoding import text_of
from ..schemas.errors import InputError
from .folders import cache_folder
from .hardware import add_hardware_options, chosen_hardware, hardware_arguments
from .terminal import say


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
    group.add_argument("--names", type=Path, metavar="FILE.csv", help="your own entities: a name and a label a row")
    add_hardware_options(parser)


def engine_arguments(options: argparse.Namespace) -> list[str]:
    """The same choice, as arguments for a worker."""
    names = ("engine", "model", "prompt", "decoding", "names")
    return [f"--{name}={getattr(options, name)}" for name in names if getattr(options, name)] + hardware_arguments(
        options
    )


def shipped_file(engine: Engine) -> Path:
    from ..gguf.files import model_file

    return model_file(SHIPPED[engine], cache_folder(), say)


def open_tagger(options: argparse.Namespace, hardware: Hardware | None = None) -> AbstractContextManager[Tagger]:
    from ..analysis.names_table import read_names
    from ..gguf.engines import open_engine

    engine = options.engine
    if options.prompt or options.decoding:
        if engine == "one-pass":
            raise InputError("--prompt and --decoding are for the jaet engine, not one-pass")
        engine = "jaet"
    prompt = options.prompt and (text_of(options.prompt.read_bytes()) or "")
    names = options.names and read_names(options.names)
    path = options.model or shipped_file(engine or DEFAULT_ENGINE)
    decoding: Decoding = options.decoding or "constrained"
    hardware = hardware or chosen_hardware(options)
    return open_engine(path, engine=engine, prompt=prompt, decoding=decoding, hardware=hardware, names=names)
