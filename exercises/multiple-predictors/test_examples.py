"""Public checks: the real data, and a copy of it in which students and non-students trade places."""

import multiple_predictors
import numpy as np
import pandas as pd
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

bank = once(load_default)
SAME_ANSWER = (
    "The answer stayed the same when students and non-students traded places. Check that the function uses "
    "its `data` argument, rather than a table or a model from elsewhere in your file."
)


def traded_places():
    data = bank()
    return data.assign(student=np.where(data["student"] == "Yes", "No", "Yes")).astype(data.dtypes)


@pytest.mark.task("fit_coefficients")
def test_coefficients():
    got = multiple_predictors.fit_coefficients(bank())
    # Income adds next to nothing, so sound fits disagree on its coefficient: hence `abs`.
    want = {"intercept": -10.87, "balance": 0.005737, "income": 3e-6, "student": -0.6468}
    shrunk = {"intercept": -8.904, "balance": 0.004422, "income": 3.7e-6, "student": -0.4}
    expect(got, want, rel=0.15, abs=4e-6, shrunk=lambda: shrunk)
    assert multiple_predictors.fit_coefficients(traded_places())["student"] != got["student"], SAME_ANSWER


@pytest.mark.task("odds_ratio")
def test_odds_ratio():
    expect(multiple_predictors.odds_ratio(0.7, 1), 2.01375271)
    expect(multiple_predictors.odds_ratio(0.004, 100), 1.49182470)


@pytest.mark.task("student_odds_ratios")
def test_the_sign_flips():
    got = multiple_predictors.student_odds_ratios(bank())
    expect(got, (1.499, 0.524), rel=0.1, shrunk=lambda: (1.486, 0.67))
    assert list(multiple_predictors.student_odds_ratios(traded_places())) != list(got), SAME_ANSWER


@pytest.mark.task("extra_balance")
def test_extra_balance():
    expect(multiple_predictors.extra_balance(bank()), 216.05, rel=5e-4)
    expect(multiple_predictors.extra_balance(traded_places()), -216.05, rel=5e-4)


@pytest.mark.task("compare_models")
def test_three_customers():
    customers = {
        "student": pd.Categorical(["Yes", "No", "No"]),
        "balance": [2000.0, 2000.0, 1800.0],
        "income": [20_000.0, 40_000.0, 30_000.0],
    }
    want = ([0.586, 0.586, 0.320], [0.504, 0.674, 0.389])
    shrunk = ([0.464, 0.464, 0.267], [0.405, 0.522, 0.303])
    expect(multiple_predictors.compare_models(bank(), pd.DataFrame(customers)), want, rel=0.1, shrunk=lambda: shrunk)
