"""`hustings schema`."""

import argparse
import json

from ..schemas.catalogue import MESSAGES, json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("message", choices=list(MESSAGES))


def run(options: argparse.Namespace) -> None:
    print(json.dumps(json_schema(options.message), indent=2))
