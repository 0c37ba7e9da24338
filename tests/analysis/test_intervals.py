import numpy as np
import pytest

from hustings.analysis.corpus import LabelledTurn
from hustings.analysis.intervals import interval, resampled
from hustings.analysis.scores import score
from hustings.schemas.spans import LAYERS, Annotation, Span


def cases(count, seed):
    random = np.random.default_rng(seed)

    def spans():
        argument = Span(start=0, end=int(random.choice([3, 7])), label=str(random.choice(["claim", "premise"])))
        return {"arguments": (argument,), "entities": (Span(start=2, end=3, label="law"),) * int(random.random() < 0.7)}

    return [LabelledTurn(text="a b c d e", **spans()) for _ in range(count)], [
        Annotation(**spans()) for _ in range(count)
    ]


def test_the_first_figure_is_the_one_that_evaluate_gives():
    gold, found = cases(30, 0)
    scores = score(gold, found)
    assert resampled(gold, found, LAYERS, True)[0] == pytest.approx(scores.joint.typed.f1)
    assert resampled(gold, found, ["arguments"], False)[0] == pytest.approx(scores.arguments.untyped.f1)


def test_the_interval_is_as_wide_as_the_spread_of_fresh_samples():
    low, high = interval(resampled(*cases(100, 0), ["arguments"], True))
    fresh = [score(*cases(100, seed)).arguments.typed.f1 for seed in range(1, 41)]
    assert high - low == pytest.approx(2 * 1.96 * np.std(fresh), rel=0.3)
