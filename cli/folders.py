"""Where Hustings keeps things on this machine."""

import argparse
import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def cache_folder() -> Path:
    """Models and Kafka's jars: all of it can be fetched again."""
    return Path(os.environ.get("HUSTINGS_CACHE") or user_cache_path("hustings")).absolute()


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=lambda text: Path(text).absolute(),
        default=user_data_path("hustings"),
        metavar="D",
        help="the folder where serve keeps its debates (default: %(default)s)",
    )
