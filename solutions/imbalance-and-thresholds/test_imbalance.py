"""Hidden suite for class weights and thresholds."""

import imbalance
import numpy as np
import pytest
from course_checks import expect
from reworked import default_sample, reworked_default
from scored import scored_cases, scored_default

from grader.testing import once


@once
def coarse_cases():
    """Probabilities in tenths, so that some equal a threshold."""
    actual, probabilities = scored_cases(17, 90)
    return actual, probabilities.round(1)


def uneven_cases():
    """From either end, the cost falls and rises once before it reaches its least."""
    return np.array([0, 1, 0, 0, 0, 1, 1, 1, 0, 1]), np.arange(5, 100, 10) / 100


def separated_cases():
    """One threshold costs nothing."""
    return np.array([1, 0, 1, 0]), np.array([0.9, 0.1, 0.7, 0.2])


def sixteen_positives():
    """Recall moves in sixteenths, which floating point holds exactly."""
    actual, probabilities = scored_cases(18, 120)
    end = np.flatnonzero(actual)[16]
    return actual[:end], probabilities[:end]


@pytest.mark.task("balanced_weights")
@pytest.mark.parametrize("base", [-2.0, 1.0])
def test_weights(reference, base):
    actual, _ = scored_cases(19, 50, base=base)
    expect(imbalance.balanced_weights(actual.copy()), reference.balanced_weights(actual), abs=1e-4)


@pytest.mark.task("balanced_precision_recall")
@pytest.mark.parametrize("real", [True, False])
def test_weighted_model(reference, real):
    data = default_sample(20, 6000) if real else reworked_default(72, base=-2, balance=1.1)
    expect(imbalance.balanced_precision_recall(data.copy()), reference.balanced_precision_recall(data), abs=0.015)


@pytest.mark.task("total_cost")
@pytest.mark.parametrize(
    ("cases", "terms"),
    # At 0.8 the first case and the last are both misses.
    [(coarse_cases, (0.3, 2.5, 40)), (scored_default, (0.1, 70, 900)), (coarse_cases, (0.8, 3, 7.25))],
)
def test_total_cost(reference, cases, terms):
    expect(imbalance.total_cost(*cases(), *terms), reference.total_cost(*cases(), *terms))


@pytest.mark.task("cheapest_threshold")
@pytest.mark.parametrize(
    ("cases", "thresholds", "costs"),
    [
        (scored_default, (0.5, 0.02, 0.2, 0.09, 0.35), (100, 1000)),
        (coarse_cases, (0.3, 0.8, 0.1, 0.6, 0.5, 0.2, 0.7, 0.4), (50, 20)),
        (coarse_cases, (0.1, 0.2, 0.3, 0.4, 0.5), (10, 25)),
        # The four in the middle flag the same cases, and so tie.
        (coarse_cases, (0.9, 0.25, 0.28, 0.22, 0.24, 0.0), (10, 25)),
        (uneven_cases, (0.9, 0.8, 0.5, 0.2, 0.1), (3, 3)),
        (coarse_cases, (0.4, 0.0, 0.7), (1, 900)),
        (separated_cases, (0.15, 0.5, 0.8), (4, 7)),
    ],
)
def test_cheapest_threshold(reference, cases, thresholds, costs):
    got = imbalance.cheapest_threshold(*cases(), list(thresholds), *costs)
    expect(got, reference.cheapest_threshold(*cases(), list(thresholds), *costs))


@pytest.mark.task("threshold_for_recall")
@pytest.mark.parametrize(
    ("cases", "required"),
    [
        (sixteen_positives, 0.75),
        (sixteen_positives, 0.83),
        (sixteen_positives, 0.877),  # just above 14 of 16
        (sixteen_positives, 1.0),
        (sixteen_positives, 0.01),
        (coarse_cases, 0.61),
        (coarse_cases, 0.2),
    ],
)
def test_threshold_for_recall(reference, cases, required):
    expect(imbalance.threshold_for_recall(*cases(), required), reference.threshold_for_recall(*cases(), required))
