"""Public checks: the real data, and changed copies of it whose answers you can work out."""

import income_model
import numpy as np
import pytest
from course_checks import expect
from course_data import load_default

from grader.testing import once

customers = once(load_default)
SAME_ANSWER = (
    "The answer stayed the same when {}. Check that the function fits on its `data` argument, "
    "rather than using a table or a model from elsewhere in your file."
)


def richer_customers():
    data = customers()
    return data.assign(income=2 * data["income"])


@pytest.mark.task("income_coefficients")
def test_coefficients():
    # Income says so little that sound fits disagree on its slope by up to a fifth.
    expect(income_model.income_coefficients(customers()), (-3.094, -8.353e-6), rel=0.25)


@pytest.mark.task("income_coefficients")
def test_doubled_incomes_halve_the_slope():
    before = income_model.income_coefficients(customers())
    after = income_model.income_coefficients(richer_customers())
    assert list(after) != list(before), SAME_ANSWER.format("every income was doubled")
    expect(after, (-3.094, -4.176e-6), rel=0.25)


@pytest.mark.task("default_probabilities")
def test_probabilities():
    got = income_model.default_probabilities(customers(), [20_000, 50_000, 100_000])
    expect(got, [0.03693, 0.02898, 0.01928], rel=0.05, abs=0.0025)


@pytest.mark.task("default_probabilities")
def test_doubled_incomes_move_the_curve():
    incomes = (100_000, 40_000)
    before = income_model.default_probabilities(customers(), incomes)
    after = income_model.default_probabilities(richer_customers(), incomes)
    assert list(after) != list(before), SAME_ANSWER.format("every income was doubled")
    expect(after, [0.02898, 0.03693], rel=0.05, abs=0.0025)


@pytest.mark.task("stronger_predictor")
def test_units_do_not_decide():
    data = customers()
    in_thousands = data.assign(income=data["income"] / 1000)
    answer = income_model.stronger_predictor(data)
    expect(answer, "balance")
    assert income_model.stronger_predictor(in_thousands) == answer, (
        "The answer changed when income was given in thousands. Coefficients depend on units, so compare "
        "how well the two models fit."
    )


@pytest.mark.task("stronger_predictor")
def test_columns_that_trade_places():
    data = customers()
    traded = data.assign(balance=data["income"] / 30, income=data["balance"] * 30)
    assert income_model.stronger_predictor(traded) == "income", (
        "Here `income` was filled with the real balances, times 30, so it is the stronger column. Work the "
        "answer out from the `data` argument, by a measure that does not depend on units."
    )


@pytest.mark.task("student_default_probabilities")
def test_students():
    expect(income_model.student_default_probabilities(customers()), (0.0292, 0.0431), rel=0.05, abs=0.0025)


@pytest.mark.task("student_default_probabilities")
def test_groups_that_trade_places():
    data = customers()
    traded = data.assign(student=np.where(data["student"] == "Yes", "No", "Yes")).astype(data.dtypes)
    before = income_model.student_default_probabilities(data)
    after = income_model.student_default_probabilities(traded)
    assert list(after) != list(before), SAME_ANSWER.format("students and non-students traded places")
    expect(after, (0.0431, 0.0292), rel=0.05, abs=0.0025)
