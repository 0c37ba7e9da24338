"""A few runs of the fault harness, which between them have every fault."""

import pytest
from faults import Cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("faults")) as running:
        yield running


@pytest.mark.parametrize(
    ("seed", "names"),
    [
        (1, ["tagger", "analysis", "broadcaster", "notes"]),
        (2, ["worker", "assembler", "worker"]),
        (3, ["crash", "broker", "serve"]),
        (4, ["disk"]),
        (5, ["away"]),
    ],
)
def test_no_event_is_lost_repeated_or_moved(cluster, seed, names):
    assert list(cluster.run(seed, names).values()) == names
