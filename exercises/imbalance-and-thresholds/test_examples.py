"""Public checks for class weights and thresholds."""

import imbalance
import numpy as np
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)


def eight_customers():
    return np.array([0, 0, 1, 0, 1, 0, 1, 1]), np.array([0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9])


@pytest.mark.task("balanced_weights")
def test_one_positive_in_five():
    expect(imbalance.balanced_weights(np.array([0, 0, 1, 0, 0])), {0: 0.625, 1: 2.5}, abs=1e-4)


@pytest.mark.task("balanced_precision_recall")
def test_all_customers():
    expect(imbalance.balanced_precision_recall(customers()), (0.184, 0.886), abs=0.015)


@pytest.mark.task("balanced_precision_recall")
def test_the_data_passed_in_is_used():
    large_balances = customers().query("balance > 1200").reset_index(drop=True)
    expect(imbalance.balanced_precision_recall(large_balances), (0.349, 0.711), abs=0.015)


@pytest.mark.task("total_cost")
def test_one_false_alarm_and_two_misses():
    expect(imbalance.total_cost(*eight_customers(), 0.5, 100, 1000), 2100)


@pytest.mark.task("cheapest_threshold")
@pytest.mark.parametrize(("fn_cost", "best"), [(1000, 0.2), (100, 0.7)])
def test_costly_misses_and_a_tie(fn_cost, best):
    expect(imbalance.cheapest_threshold(*eight_customers(), [0.2, 0.7, 0.5], 100, fn_cost), best)


@pytest.mark.task("threshold_for_recall")
@pytest.mark.parametrize(("required", "threshold"), [(0.5, 0.7), (0.6, 0.4), (1.0, 0.2)])
def test_catching_enough_of_four_defaults(required, threshold):
    expect(imbalance.threshold_for_recall(*eight_customers(), required), threshold)
