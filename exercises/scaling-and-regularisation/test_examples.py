"""Public checks for scaling, regularisation and convergence."""

import numpy as np
import pandas as pd
import pytest
import scaling
from course_checks import expect
from course_data import load_default

from grader.testing import once


@once
def customers():
    data = load_default()
    return data[["balance", "income"]], (data["default"] == "Yes").to_numpy(dtype=int)


def pilot():
    return np.array([0, 1, 2, 4, 5, 6]), np.array([0, 0, 0, 1, 1, 1])


@pytest.mark.task("standardise")
def test_the_worked_example():
    train, new = pd.DataFrame({"balance": [500.0, 1500.0]}), pd.DataFrame({"balance": [2000.0, 500.0]})
    expect(scaling.standardise(train, new), [[2], [-1]], abs=1e-4)


@pytest.mark.task("scaled_coefficients")
def test_a_strong_penalty_on_default():
    expect(scaling.scaled_coefficients(*customers(), 0.01), [1.5728, 0.0935], rel=0.03, abs=0.01)


@pytest.mark.task("converges")
@pytest.mark.parametrize(("max_iter", "finished"), [(2, False), (1000, True)])
def test_too_few_and_plenty_of_iterations(max_iter, finished):
    expect(scaling.converges(*customers(), max_iter), finished)


@pytest.mark.task("is_separated")
@pytest.mark.parametrize(("y", "separated"), [([0, 0, 1, 1], True), ([1, 0, 0, 0], True), ([0, 1, 0, 1], False)])
def test_four_customers(y, separated):
    expect(scaling.is_separated(np.array([1, 2, 3, 4]), np.array(y)), separated)


@pytest.mark.task("slope_path")
def test_the_pilot():
    expect(scaling.slope_path(*pilot(), [0.1, 1, 10]), [0.3634, 1.1044, 2.2948], rel=0.03)
