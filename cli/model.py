"""`hustings model`."""

import argparse
import json

from ..gguf.shipped import SHIPPED
from .engine import shipped_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("engine", choices=list(SHIPPED))


def run(options: argparse.Namespace) -> None:
    from ..gguf.files import quantization

    shipped = SHIPPED[options.engine]
    facts = {name: getattr(shipped, name) for name in ("engine", "base", "revision", "prompt")}
    facts["quantization"] = quantization(shipped)
    print(
        json.dumps({"path": str(shipped_file(options.engine))} | {name: fact for name, fact in facts.items() if fact})
    )
