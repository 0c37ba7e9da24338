import numpy as np
import pytest

from hustings.analysis.confidence import calibration_error, fitted_scales, verdicts
from hustings.analysis.corpus import LabelledTurn
from hustings.gguf.confidence import Scale, Scales
from hustings.schemas.spans import Annotation, Span

CLAIM = Span(start=0, end=3, label="claim")


def turn(*arguments, **rest):
    return LabelledTurn(text="Yes no", arguments=arguments, entities=(), **rest)


def test_a_span_is_right_only_with_both_edges_and_its_label():
    gold = [turn(CLAIM), turn(CLAIM.model_copy(update={"end": 6})), turn(CLAIM.model_copy(update={"label": "premise"}))]
    gold.append(turn(arguments_complete=False))
    found = [Annotation(arguments=(CLAIM.rated(0.5),))] * 4
    assert verdicts(gold, found, "arguments") == [(0.5, True), (0.5, False), (0.5, False)]


def test_gaps_in_different_bins_do_not_cancel():
    assert calibration_error([(0.25, True), (1, False), (0.5, True), (0.5, False)]) == pytest.approx(1.75 / 4)
    assert calibration_error([]) is None


def test_fitting_undoes_overconfidence_and_leaves_a_layer_without_spans_alone():
    random = np.random.default_rng(0)
    odds = random.normal(0, 2, 4000)
    gold = [turn(CLAIM) if right else turn() for right in random.random(4000) < 1 / (1 + np.exp(1 - odds / 2))]
    found = [Annotation(arguments=(CLAIM.rated(float(chance)),)) for chance in 1 / (1 + np.exp(-odds))]
    scales = fitted_scales(gold, found)
    assert (scales.arguments.slope, scales.arguments.shift) == pytest.approx((0.5, -1), abs=0.08)
    assert scales.entities == Scale()
    before, after = (calibration_error(verdicts(gold, each, "arguments")) for each in (found, map(scales.of, found)))
    assert after < 0.03 < 0.15 < before


def test_two_scalings_make_one():
    first, second = Scales(arguments=Scale(slope=0.5, shift=-1)), Scales(arguments=Scale(slope=2, shift=0.3))
    found = Annotation(arguments=(CLAIM.rated(0.8),))
    both, each = second.after(first).of(found), second.of(first.of(found))
    assert both.arguments[0].confidence == pytest.approx(each.arguments[0].confidence, abs=0.002)
