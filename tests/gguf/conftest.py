import pytest

from hustings.cli.engine import shipped_file
from hustings.gguf.engines import open_engine


@pytest.fixture(scope="package")
def engines():
    with open_engine(shipped_file("one-pass")) as one_pass, open_engine(shipped_file("jaet")) as jaet:
        yield {"one-pass": one_pass, "jaet": jaet}
