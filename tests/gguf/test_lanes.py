import time
from contextlib import closing
from threading import Barrier
from types import SimpleNamespace

import pytest

from hustings.gguf.lanes import Lanes


@pytest.fixture
def lanes():
    model = SimpleNamespace(threads=2, gpu_layers=0)
    with closing(Lanes(model, lambda: SimpleNamespace(close=lambda: None))) as opened:
        yield opened


def test_results_keep_their_order_and_a_long_input_is_not_read_ahead(lanes):
    def work(lane, piece, threads):
        time.sleep(piece % 3 / 1000)
        return piece

    pieces = iter(range(1000))
    results = lanes.map(work, pieces)
    assert [next(results) for _ in range(100)] == list(range(100))
    assert next(pieces) < 200


def test_a_lone_piece_has_every_thread_and_two_share_them(lanes):
    together = Barrier(2, timeout=10)

    def work(lane, piece, threads):
        together.wait()
        share = threads()
        together.wait()
        return share

    assert list(lanes.map(lambda lane, piece, threads: threads(), [0])) == [2]
    assert list(lanes.map(work, [0, 1])) == [1, 1]


def test_abandoned_work_stops_and_frees_its_lane(lanes):
    def work(lane, piece, threads):
        while piece:
            threads()
            time.sleep(0.001)

    results = lanes.map(work, [0, 1, 2, 3])
    next(results)
    results.close()
    assert list(lanes.map(work, [0, 0])) == [None, None]


def test_a_failure_comes_at_its_own_place(lanes):
    results = lanes.map(lambda lane, piece, threads: 6 // piece, [3, 0, 2])
    assert next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)
