"""Hidden suite: the real customers, then other banks where the answers differ."""

import income_model
import numpy as np
import pandas as pd
import pytest
from reworked import FIT_ON_ALL_ROWS, coin_toss_default, real_default, reworked_default
from scipy.special import expit

from grader.testing import expect, show_curve

CLOSE = {"rel": 0.05, "abs": 0.0025}
INCOMES = (15_000, 26_500, 40_000, 50_000, 68_000)


def risk_rises():
    return reworked_default(2, 5000, base=-0.2, income=0.9)


def risk_falls():
    # The low-risk tail tells a logistic curve from a probit or a straight line.
    return reworked_default(3, 8000, base=-1.6, income=-0.5, balance=0.8)


# Defaults are so rare at these two that every model predicts "No" for all, and accuracy ties.
def rare_and_led_by_income():
    return reworked_default(4, 3000, base=-3.2, income=-0.9, balance=0.25)


def rare_and_led_by_balance():
    return reworked_default(5, 3000, base=-3.2, balance=-0.9, income=0.2)


def common_and_led_by_income():
    return reworked_default(6, 1500, base=-1, income=1.1, balance=0.35)


def students_are_safer():
    # Balance matters too, so a model that includes it gets other answers.
    return reworked_default(7, 3000, base=-0.6, student=-1.3, balance=1)


def implied(coefficients):
    intercept, slope = map(float, coefficients)
    return expit(intercept + slope * np.array(INCOMES))


def show_risk(incomes, got, want):
    axes = {"xlabel": "income", "ylabel": "P(default)"}
    show_curve("Risk by income", yours=(incomes, got), expected=(incomes, want), **axes)


@pytest.mark.task("income_coefficients")
@pytest.mark.parametrize("bank", [real_default, risk_rises])
def test_coefficients(reference, bank):
    want = reference.income_coefficients(bank())
    got = income_model.income_coefficients(bank())
    if bank is real_default:
        # A gross fault reads best as coefficients. But sound fits differ on a slope as weak as this one,
        # so the fine comparison is of probabilities.
        expect(got, want, rel=0.5)
    show_risk(INCOMES, implied(got), implied(want))
    expect(implied(got), implied(want), **CLOSE, what=f"the probabilities it implies at incomes {INCOMES}")


@pytest.mark.task("income_coefficients")
def test_coefficients_use_every_row():
    got = income_model.income_coefficients(coin_toss_default())
    assert np.allclose(implied(got), 0.5, atol=0.025), FIT_ON_ALL_ROWS


@pytest.mark.task("default_probabilities")
@pytest.mark.parametrize(
    ("bank", "container", "incomes"),
    [
        (real_default, list, (20_000, 26_500, 50_000, 68_000, 100_000)),
        (risk_rises, np.array, (61_250.5, 18_400, 33_000, 18_400, 47_900)),
        (risk_falls, pd.Series, INCOMES),
    ],
    ids=["real", "risk_rises", "risk_falls"],
)
def test_probabilities(reference, bank, container, incomes):
    want = reference.default_probabilities(bank(), container(incomes))
    got = income_model.default_probabilities(bank(), container(incomes))
    if list(incomes) == sorted(incomes):
        show_risk(incomes, got, want)
    expect(got, want, **CLOSE)


@pytest.mark.task("default_probabilities")
def test_probabilities_use_every_row():
    got = income_model.default_probabilities(coin_toss_default(), INCOMES)
    assert np.allclose(got, 0.5, atol=0.025), FIT_ON_ALL_ROWS


@pytest.mark.task("stronger_predictor")
@pytest.mark.parametrize(
    "bank", [real_default, common_and_led_by_income, rare_and_led_by_income, rare_and_led_by_balance]
)
def test_stronger_predictor(reference, bank):
    expect(income_model.stronger_predictor(bank()), reference.stronger_predictor(bank()))


@pytest.mark.task("student_default_probabilities")
@pytest.mark.parametrize("bank", [real_default, students_are_safer])
def test_student_probabilities(reference, bank):
    want = reference.student_default_probabilities(bank())
    expect(income_model.student_default_probabilities(bank()), want, **CLOSE)


@pytest.mark.task("student_default_probabilities")
def test_student_probabilities_use_every_row():
    got = income_model.student_default_probabilities(coin_toss_default())
    assert np.allclose(got, 0.5, atol=0.025), FIT_ON_ALL_ROWS
