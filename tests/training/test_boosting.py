import numpy as np
import pytest

from hustings.training.boosting import as_arrays, boost


@pytest.mark.parametrize("settings", [{}, {"objective": "multiclass", "num_class": 4, "extra_trees": True}])
def test_the_arrays_give_lightgbms_own_scores(settings):
    features = np.random.default_rng(0).normal(size=(2500, 5)).astype(np.float32).round(1)
    targets = (features[:, 0] * features[:, 1] > 0) + (features[:, 2] > 1) * bool(settings)
    booster = boost(features, targets, 20, **settings)
    expected = booster.predict(features, raw_score=True).reshape(len(features), -1)
    assert as_arrays(booster).logits(features) == pytest.approx(expected, abs=1e-4)
