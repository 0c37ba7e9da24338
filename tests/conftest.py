import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from serving import Serve

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party test data, which a user's clone lacks."""
    folder = Path(os.environ.get("HUSTINGS_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        pytest.skip("no third-party test data: set HUSTINGS_TEST_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def executable():
    return str(Path(sys.executable).with_name("hustings"))


@pytest.fixture(scope="session")
def hustings(executable):
    """Runs the installed command to its end, as a user would."""

    def run(*arguments, **options):
        command = [executable, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=500, **options)

    return run


@pytest.fixture(scope="session")
def refusal(hustings):
    """Runs a command that must fail with one line and no traceback, and returns the line."""

    def run(*arguments, **options):
        result = hustings(*arguments, **options)
        assert result.returncode != 0, result.stdout
        (line,) = result.stderr.splitlines()
        return line

    return run


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """The folder of a base model of that family, with random weights."""
    pytest.importorskip("transformers")
    from tiny_models import saved

    return cache(lambda family: saved(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="session")
def new_serve(executable, tmp_path_factory):
    return lambda *arguments, **options: Serve(executable, tmp_path_factory.mktemp("data é"), *arguments, **options)


@pytest.fixture(scope="session")
def serve(new_serve):
    """One for all the tests that do it no harm. Each uses its own debate ids."""
    with new_serve() as running:
        yield running
